keiro_library(keiro_pathset
  SOURCES errand.cc ground.cc history.cc opening.cc path_graph.cc path_index.cc path_set.cc reach.cc
          set_moves.cc trip.cc trip_table.cc upheaval.cc
  DEPS keiro_route absl::inlined_vector)
