keiro_test(pursuit_test
  SOURCES game_test.cc ground_test.cc match_test.cc pursuit_test.cc search_test.cc
  DEPS keiro_pursuit keiro_test_support)
target_include_directories(pursuit_test PRIVATE .)
