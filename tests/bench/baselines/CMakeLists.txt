keiro_library(keiro_baselines
  SOURCES astar.cc best_first.cc dstar_lite.cc flood.cc path_list.cc plain_maze.cc
          subtree_repair.cc terrain_finder.cc terrain_grid.cc voxel_finder.cc
  DEPS keiro_search)
# Packing a cell's two coordinates into a vector register slows A* by up to a quarter.
target_compile_options(keiro_baselines PRIVATE -fno-tree-slp-vectorize)

keiro_test(baselines_test SOURCES baselines_test.cc DEPS keiro_baselines keiro_check)
