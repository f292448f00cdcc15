file(GLOB globbed CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cc)
list(REMOVE_ITEM globbed main.cc)
keiro_library(keiro_cli
  SOURCES ${globbed}
  DEPS keiro_client keiro_formats keiro_load CLI11::CLI11 nlohmann_json::nlohmann_json
       Threads::Threads)
target_compile_definitions(keiro_cli PRIVATE KEIRO_VERSION="${PROJECT_VERSION}")

add_executable(keiro main.cc)
target_link_libraries(keiro PRIVATE keiro_cli)
