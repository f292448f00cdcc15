find_package(Boost 1.81 CONFIG REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

keiro_library(keiro_rpc
  SOURCES api.cc batch.cc cell_messages.cc change_messages.cc codec.cc connect_protocol.cc
          frame_messages.cc grpc_server.cc http_exchange.cc http_guard.cc http_server.cc listener.cc
          map_handlers.cc metrics.cc path_handlers.cc path_messages.cc profile_messages.cc
          session_handlers.cc survey_handlers.cc
  DEPS keiro_world keiro_proto prometheus-cpp::core)
target_link_libraries(keiro_rpc PRIVATE
  Boost::headers gRPC::grpc++_reflection nlohmann_json::nlohmann_json spdlog::spdlog TBB::tbb)
