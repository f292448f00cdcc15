keiro_library(keiro_http_client SOURCES http_client.cc DEPS absl::strings)

keiro_test(keiro_wire_test
  SOURCES frame_test.cc http_test.cc
  DEPS keiro_e2e_fixture keiro_http_client)
if(NOT KEIRO_SANITIZE)
  target_sources(keiro_wire_test PRIVATE csharp_test.cc)
endif()
target_compile_definitions(keiro_wire_test PRIVATE KEIRO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
