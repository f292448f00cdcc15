keiro_library(keiro_route
  SOURCES searcher.cc searcher_pool.cc view.cc view_pool.cc
  DEPS keiro_presearch Threads::Threads)
