keiro_test(maze_test
  SOURCES explorer_test.cc gauge_test.cc generator_test.cc order_test.cc plain_features.cc
  DEPS keiro_maze keiro_test_support)
