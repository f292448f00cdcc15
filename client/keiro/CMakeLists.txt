# Not a keiro_library, because games include these headers as "keiro/client.h".
add_library(keiro_client STATIC
  cell.cc change.cc client.cc client_queries.cc connection.cc flow_field.cc frame.cc
  group_watch.cc path_stream.cc session_group.cc tick_builder.cc tick_queue.cc)
add_library(Keiro::client ALIAS keiro_client)
target_include_directories(keiro_client PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client>")
target_compile_features(keiro_client PUBLIC cxx_std_20)
target_link_libraries(keiro_client PUBLIC
  keiro_proto absl::span absl::statusor absl::strings absl::synchronization absl::time
  Threads::Threads)
