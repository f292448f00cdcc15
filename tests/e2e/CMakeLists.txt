file(GLOB globbed CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cc)
add_subdirectory(fixture)

# Under the sanitizers GCC 12 raises these falsely, within its own <regex> and <string>.
if(KEIRO_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict)
endif()

keiro_test(keiro_e2e_test
  SOURCES ${globbed}
  DEPS keiro_e2e_fixture keiro_http_client)
target_compile_definitions(keiro_e2e_test PRIVATE
  KEIRO_DOCS="${PROJECT_SOURCE_DIR}/docs"
  KEIRO_FORMATS_DIR="${PROJECT_SOURCE_DIR}/tests/server/store/formats"
  KEIRO_HAPROXY_CONFIG="${PROJECT_SOURCE_DIR}/deploy/haproxy.cfg"
  KEIRO_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  KEIRO_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
add_subdirectory(wire)
