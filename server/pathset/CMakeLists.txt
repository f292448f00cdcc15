keiro_library(keiro_pathset
  SOURCES ground.cc history.cc opening.cc path_graph.cc path_index.cc path_set.cc reach.cc
          trip.cc trip_table.cc
  DEPS keiro_route absl::inlined_vector)
