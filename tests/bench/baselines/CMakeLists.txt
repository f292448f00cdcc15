keiro_library(keiro_baselines
  SOURCES astar.cc dstar_lite.cc flood.cc path_list.cc subtree_repair.cc
  DEPS keiro_grid)
# Packing a cell's two coordinates into a vector register slows A* by up to a quarter.
target_compile_options(keiro_baselines PRIVATE -fno-tree-slp-vectorize)

keiro_test(baselines_test SOURCES baselines_test.cc DEPS keiro_baselines keiro_check)
