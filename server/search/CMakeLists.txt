keiro_library(keiro_search
  SOURCES astar.cc clutter.cc destination.cc estimate.cc flight_detours.cc flight_graph.cc
          flight_rules.cc free_path.cc interrupt.cc jump_board.cc jump_graph.cc move_graph.cc
          nearest.cc path.cc path_shaper.cc portals.cc reach_flood.cc search_tree.cc sight.cc
          space.cc tile_relaxer.cc tile_search.cc trace.cc
  DEPS keiro_grid)

# Its wide vectors never cross a call that is not inlined, so how they would be passed is moot.
set_source_files_properties(tile_relaxer.cc PROPERTIES COMPILE_OPTIONS -Wno-psabi)
