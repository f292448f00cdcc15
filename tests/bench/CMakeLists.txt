find_package(benchmark CONFIG REQUIRED)

add_subdirectory(baselines)

keiro_library(keiro_bench_support
  SOURCES benchmark_map.cc race.cc table.cc
  DEPS keiro_formats keiro_world)

add_subdirectory(papers)

add_executable(keiro-bench main.cc still_maps.cc)
target_link_libraries(keiro-bench PRIVATE keiro_bench_papers keiro_bench_support CLI11::CLI11)

add_executable(keiro-microbench microbench.cc)
target_link_libraries(keiro-microbench PRIVATE keiro_bench_support benchmark::benchmark_main)
