keiro_library(keiro_route
  SOURCES expanse.cc flow_field.cc pictures.cc pocket.cc router.cc searcher.cc surveyor.cc terms.cc
          view.cc view_pool.cc
  DEPS keiro_presearch Threads::Threads)
