add_subdirectory(fuzz)
add_subdirectory(support)
add_subdirectory(maze)
add_subdirectory(pursuit)

keiro_test(engine_test
  SOURCES grid/id_table_test.cc grid/map_test.cc grid/profile_test.cc grid/regions_test.cc
          grid/terrain_set_test.cc
          presearch/forest_test.cc presearch/hub_labels_test.cc presearch/landmarks_test.cc
          presearch/published_method_test.cc
          route/exactness_test.cc route/interrupt_test.cc
          route/known_faults_test.cc route/mixed_queries_test.cc
          route/movement_test.cc route/pocket_test.cc route/searcher_test.cc
          route/surveyor_test.cc route/terms_test.cc search/flight_detours_test.cc
          search/flood_test.cc search/radix_heap_test.cc search/sight_test.cc
  DEPS keiro_test_support nlohmann_json::nlohmann_json)

keiro_test(pathset_test
  SOURCES pathset/errand_test.cc pathset/trip_table_test.cc pathset/trip_test.cc
  DEPS keiro_test_support)

keiro_test(world_test
  SOURCES world/concurrency_test.cc world/fork_test.cc world/group_test.cc world/index_plan_test.cc
          world/indexer_test.cc world/kept_fields_test.cc world/live_map_test.cc
          world/receipts_test.cc world/stored_concurrency_test.cc world/uploads_test.cc
          world/world_test.cc
  DEPS keiro_test_support keiro_world)

find_package(SQLite3 REQUIRED)
keiro_test(store_test
  SOURCES store/backup_test.cc store/codec_test.cc store/damage_test.cc store/forgetful_disk.cc
          store/format_test.cc store/power_cut_test.cc store/restart_test.cc
  DEPS keiro_test_support keiro_world SQLite::SQLite3)
target_compile_definitions(store_test PRIVATE
  KEIRO_FORMATS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/store/formats")

keiro_test(rpc_test
  SOURCES fuzz/replay_test.cc rpc/admission_test.cc rpc/process_memory_test.cc
  DEPS keiro_request_fuzz keiro_test_support)

# It replaces operator new, as the sanitizers do.
if(NOT KEIRO_SANITIZE)
  keiro_test(allocation_test SOURCES route/allocation_test.cc DEPS keiro_test_support)
endif()
