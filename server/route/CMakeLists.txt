keiro_library(keiro_route
  SOURCES searcher.cc view.cc view_pool.cc
  DEPS keiro_presearch Threads::Threads)
