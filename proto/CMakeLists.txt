# The API's generated code, with gRPC's standard health service.
find_path(KEIRO_GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED)

add_library(keiro_proto STATIC)
target_include_directories(keiro_proto SYSTEM PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>")
target_link_libraries(keiro_proto PUBLIC gRPC::grpc++ protobuf::libprotobuf)

function(keiro_generate root)
  list(TRANSFORM ARGN PREPEND "${root}/" OUTPUT_VARIABLE protos)
  set(generated "")
  foreach(suffix .pb.h .pb.cc .grpc.pb.h .grpc.pb.cc)
    list(TRANSFORM ARGN REPLACE "\\.proto$" ${suffix} OUTPUT_VARIABLE files)
    list(APPEND generated ${files})
  endforeach()
  add_custom_command(
    OUTPUT ${generated}
    COMMAND protobuf::protoc -I "${root}" --cpp_out=. --grpc_out=.
            --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${protos}
    DEPENDS ${protos}
    VERBATIM)
  target_sources(keiro_proto PRIVATE ${generated})
  # protoc gives the static tables of every file the same names.
  list(TRANSFORM ARGN REPLACE "^(.*)\\.proto$" "${CMAKE_CURRENT_BINARY_DIR}/\\1.pb.cc"
       OUTPUT_VARIABLE messages)
  set_source_files_properties(${messages} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

keiro_generate("${CMAKE_CURRENT_SOURCE_DIR}"
  keiro/v1/cell.proto
  keiro/v1/inspect_service.proto
  keiro/v1/map_service.proto
  keiro/v1/maze_service.proto
  keiro/v1/path_service.proto
  keiro/v1/profile.proto
  keiro/v1/pursuit_service.proto
  keiro/v1/session_service.proto
  keiro/v1/survey_service.proto)
keiro_generate("${KEIRO_GRPC_PROTO_DIR}" grpc/health/v1/health.proto)
