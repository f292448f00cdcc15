add_subdirectory(fixture)

# Under the sanitizers GCC 12 raises these falsely, within its own <regex> and <string>.
if(KEIRO_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict)
endif()

keiro_test(keiro_e2e_test
  SOURCES client_test.cc command_test.cc credentials_test.cc durability_test.cc failover_test.cc
          group_test.cc inspect_test.cc known_faults_test.cc lifecycle_test.cc limits_test.cc
          load_command_test.cc map_files_test.cc maze_test.cc overload_test.cc path_set_test.cc
          pursuit_test.cc question_test.cc recipes_test.cc replica_test.cc scenario_test.cc
          security_test.cc server_test.cc session_command_test.cc tick_test.cc watch_test.cc
          world_test.cc
  DEPS keiro_e2e_fixture keiro_http_client)
target_compile_definitions(keiro_e2e_test PRIVATE
  KEIRO_DOCS="${PROJECT_SOURCE_DIR}/docs"
  KEIRO_FORMATS_DIR="${PROJECT_SOURCE_DIR}/tests/server/store/formats"
  KEIRO_HAPROXY_CONFIG="${PROJECT_SOURCE_DIR}/deploy/haproxy.cfg"
  KEIRO_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  KEIRO_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
add_subdirectory(wire)
