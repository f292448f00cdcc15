find_package(Boost 1.81 CONFIG REQUIRED)

keiro_library(keiro_load
  SOURCES checker.cc crowd.cc doors.cc latencies.cc mix.cc pace.cc player.cc
          private_map.cc run.cc terrain.cc trips.cc
  DEPS keiro_check keiro_client Boost::headers absl::random_random)
# GCC 12 sees an uninitialised array that is not there in Boost.Histogram, at -O1.
target_compile_options(keiro_load PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized>)
