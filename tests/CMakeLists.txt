find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# keiro_test(<name> SOURCES <file>... DEPS <target>...)
function(keiro_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_DEPS} GTest::gmock GTest::gtest_main)
  # Optimising GoogleTest's macros takes longer than running them, except under the sanitizers.
  if(NOT KEIRO_SANITIZE)
    target_compile_options(${name} PRIVATE -O0)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(e2e)
if(NOT KEIRO_SANITIZE)
  add_subdirectory(bench)
  add_subdirectory(packages)
endif()
