find_package(benchmark CONFIG REQUIRED)

add_subdirectory(baselines)

keiro_library(keiro_bench_support
  SOURCES benchmark_map.cc race.cc table.cc
  DEPS keiro_formats keiro_http_client keiro_world)

add_subdirectory(features)
add_subdirectory(papers)

add_executable(keiro-bench
  changing_maps.cc chart.cc durability.cc leads.cc loading.cc main.cc mazes.cc options.cc
  overload.cc preparing.cc pursuit/timings.cc report.cc sessions.cc still_maps.cc
  sweep/callers.cc sweep/ground.cc sweep/rows.cc sweep/sweep.cc wire.cc workload.cc)
target_link_libraries(keiro-bench
  PRIVATE keiro_bench_features keiro_bench_papers keiro_cli keiro_e2e_fixture keiro_transport CLI11::CLI11)

# It fails if a request is refused, or an answer is not its baseline's.
add_test(NAME Sweep.answers COMMAND keiro-bench sweep --sides 48 --rounds 1 --in-process)
