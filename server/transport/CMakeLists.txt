find_package(Boost 1.81 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)

keiro_library(keiro_transport
  SOURCES acceptor.cc access.cc connect_protocol.cc grpc_calls.cc grpc_ports.cc grpc_server.cc
          grpc_settings.cc grpc_streams.cc http_exchange.cc http_guard.cc http_server.cc
          library_logs.cc listener.cc peer.cc secret_file.cc security.cc tls.cc token_sources.cc
          tokens.cc
  DEPS keiro_rpc)
target_link_libraries(keiro_transport PRIVATE
  Boost::headers gRPC::grpc++_reflection keiro_web nlohmann_json::nlohmann_json OpenSSL::SSL)
