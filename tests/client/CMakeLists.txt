keiro_test(keiro_formats_test SOURCES map_file_test.cc scenario_test.cc DEPS keiro_formats)
keiro_test(keiro_cli_test
  SOURCES arguments_test.cc drawing_test.cc flow_field_test.cc DEPS keiro_cli)
keiro_test(keiro_load_test
  SOURCES checker_test.cc latencies_test.cc mix_test.cc pace_test.cc DEPS keiro_load)
keiro_test(keiro_check_test SOURCES plain_grid_test.cc DEPS keiro_check nlohmann_json::nlohmann_json)
target_compile_definitions(keiro_check_test PRIVATE KEIRO_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
