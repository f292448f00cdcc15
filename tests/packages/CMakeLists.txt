# Each test makes a package, installs it outside the checkout, and uses it against a real server.
foreach(package cmake csharp node python)
  add_test(NAME Package.${package}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${package}/run" "${PROJECT_BINARY_DIR}")
  set_tests_properties(Package.${package} PROPERTIES LABELS packages TIMEOUT 600)
endforeach()

# Gives clang-tidy a compile command for the separate project's source.
add_library(keiro_game OBJECT EXCLUDE_FROM_ALL cmake/game/main.cc)
target_link_libraries(keiro_game PRIVATE Keiro::client)
