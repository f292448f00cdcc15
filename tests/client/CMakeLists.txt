add_subdirectory(fuzz)

keiro_test(keiro_formats_test
  SOURCES fuzz/replay_test.cc import_test.cc map_file_test.cc real_maps_test.cc scenario_test.cc
  DEPS keiro_formats keiro_fuzz_targets)
target_compile_definitions(keiro_formats_test PRIVATE
  KEIRO_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds"
  KEIRO_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
keiro_test(keiro_cli_test
  SOURCES arguments_test.cc drawing_test.cc flow_field_test.cc itinerary_test.cc DEPS keiro_cli)
keiro_test(keiro_load_test
  SOURCES checker_test.cc latencies_test.cc mix_test.cc pace_test.cc referee_test.cc DEPS keiro_load)
keiro_test(keiro_check_test SOURCES plain_grid_test.cc DEPS keiro_check nlohmann_json::nlohmann_json)
target_compile_definitions(keiro_check_test PRIVATE KEIRO_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
