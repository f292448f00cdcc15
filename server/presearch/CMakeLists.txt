find_package(hwy CONFIG REQUIRED)

keiro_library(keiro_presearch
  SOURCES landmark_sources.cc landmarks.cc published_method.cc widest_gap.cc
  DEPS keiro_search hwy::hwy)
