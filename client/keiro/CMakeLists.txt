# Not a keiro_library, because games include these headers as "keiro/client.h".
add_library(keiro_client STATIC
  cell.cc change.cc client.cc client_queries.cc connection.cc failure.cc flow_field.cc frame.cc
  group_ledger.cc group_watch.cc itinerary.cc live_group.cc maze_client.cc path_stream.cc
  pursuit_client.cc request_id.cc session_group.cc tick_builder.cc tick_queue.cc)
add_library(Keiro::client ALIAS keiro_client)
target_include_directories(keiro_client PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client>")
target_compile_features(keiro_client PUBLIC cxx_std_20)
target_link_libraries(keiro_client PUBLIC
  keiro_proto absl::flat_hash_map absl::flat_hash_set absl::random_random absl::span absl::statusor
  absl::str_format absl::strings absl::synchronization absl::time Threads::Threads)
