add_subdirectory(fixture)

keiro_test(keiro_e2e_test
  SOURCES client_test.cc command_test.cc group_test.cc load_command_test.cc path_set_test.cc
          server_test.cc session_command_test.cc tick_test.cc watch_test.cc
  DEPS keiro_e2e_fixture)
target_compile_definitions(keiro_e2e_test PRIVATE
  KEIRO_MOVING_AI_DIR="${PROJECT_SOURCE_DIR}/../shared/maps/movingai")
