find_package(Boost 1.81 CONFIG REQUIRED)

keiro_library(keiro_load
  SOURCES checker.cc colony.cc crowd.cc editor.cc hills.cc latencies.cc level.cc match.cc mix.cc
          mix_traffic.cc mmo.cc pace.cc player.cc realm.cc referee.cc run.cc terrain.cc test_map.cc
          tower_defence.cc traffic.cc trips.cc
  DEPS keiro_check keiro_client Boost::headers absl::random_random)
# GCC 12 sees an uninitialised array that is not there in Boost.Histogram, at -O1.
target_compile_options(keiro_load PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized>)
