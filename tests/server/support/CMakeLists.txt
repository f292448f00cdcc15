keiro_library(keiro_test_support
  SOURCES contents.cc model.cc plain_count.cc referee.cc scene.cc trial.cc
  DEPS keiro_pathset keiro_check keiro_patience GTest::gmock)
target_compile_definitions(keiro_test_support PUBLIC KEIRO_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
