# The pages' examples are run by tests/e2e/recipes_test.cc.
add_test(NAME Docs.links COMMAND /usr/bin/python3 -B -m unittest links_test
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(Docs.links PROPERTIES TIMEOUT 60)
