# Each test reads the files in deploy/ with the tools that they are for.
foreach(part compose kubernetes monitoring proxy)
  add_test(NAME Deploy.${part} COMMAND /usr/bin/python3 -B -m unittest ${part}_test
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(Deploy.${part} PROPERTIES LABELS deploy TIMEOUT 180
                       ENVIRONMENT "PROGRAMS=${PROJECT_BINARY_DIR}/bin")
endforeach()
