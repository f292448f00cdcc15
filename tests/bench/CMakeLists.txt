find_package(benchmark CONFIG REQUIRED)

add_subdirectory(baselines)

keiro_library(keiro_bench_support
  SOURCES benchmark_map.cc race.cc table.cc
  DEPS keiro_formats keiro_http_client keiro_world)

add_subdirectory(features)
add_subdirectory(papers)

file(GLOB globbed CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cc)
list(REMOVE_ITEM globbed benchmark_map.cc race.cc table.cc)
add_executable(keiro-bench ${globbed})
target_link_libraries(keiro-bench
  PRIVATE keiro_bench_features keiro_bench_papers keiro_cli keiro_e2e_fixture keiro_rpc CLI11::CLI11)
