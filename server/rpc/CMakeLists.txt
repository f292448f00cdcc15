find_package(Boost 1.81 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

keiro_library(keiro_rpc
  SOURCES acceptor.cc access.cc admission.cc api.cc arena_handlers.cc arena_messages.cc batch.cc
          cell_messages.cc change_messages.cc codec.cc connect_protocol.cc fields.cc footprint.cc
          frame_messages.cc grpc_calls.cc grpc_ports.cc grpc_server.cc grpc_settings.cc
          grpc_streams.cc http_exchange.cc http_guard.cc http_server.cc inspect_handlers.cc
          library_logs.cc listener.cc log.cc map_handlers.cc map_messages.cc maze_handlers.cc
          maze_messages.cc metrics.cc path_handlers.cc path_messages.cc peer.cc profile_messages.cc
          pursuit_handlers.cc pursuit_messages.cc request_ids.cc secret_file.cc security.cc
          session_handlers.cc session_messages.cc slow_calls.cc survey_handlers.cc tls.cc
          token_sources.cc tokens.cc turns.cc work.cc
  DEPS keiro_world keiro_proto prometheus-cpp::core)
target_link_libraries(keiro_rpc PRIVATE
  Boost::headers gRPC::grpc++_reflection nlohmann_json::nlohmann_json OpenSSL::SSL
  keiro_web spdlog::spdlog TBB::tbb)
