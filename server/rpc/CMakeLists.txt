find_package(Boost 1.81 CONFIG REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

keiro_library(keiro_rpc
  SOURCES batch.cc cell_messages.cc change_messages.cc frame_messages.cc grpc_server.cc
          http_server.cc map_handlers.cc metrics.cc path_handlers.cc path_messages.cc
          profile_messages.cc session_handlers.cc survey_handlers.cc
  DEPS keiro_world keiro_proto prometheus-cpp::core)
target_link_libraries(keiro_rpc PRIVATE Boost::headers gRPC::grpc++_reflection TBB::tbb)
