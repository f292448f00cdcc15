keiro_library(keiro_search
  SOURCES free_path.cc jump_board.cc jump_graph.cc search_tree.cc waypoints.cc
  DEPS keiro_grid)
