keiro_library(keiro_baselines
  SOURCES astar.cc dstar_lite.cc flood.cc path_list.cc subtree_repair.cc
  DEPS keiro_grid)

keiro_test(baselines_test SOURCES baselines_test.cc DEPS keiro_baselines keiro_check)
