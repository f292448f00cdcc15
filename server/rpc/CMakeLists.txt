file(GLOB globbed CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cc)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

keiro_library(keiro_rpc
  SOURCES ${globbed}
  DEPS keiro_world keiro_proto prometheus-cpp::core)
target_link_libraries(keiro_rpc PRIVATE
  Boost::headers gRPC::grpc++_reflection nlohmann_json::nlohmann_json OpenSSL::SSL
  keiro_web spdlog::spdlog TBB::tbb)
