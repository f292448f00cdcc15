keiro_library(keiro_bench_features
  SOURCES arena.cc designer.cc edit_rows.cc features.cc level.cc memory.cc rule_rows.cc
          scoreboard.cc site.cc survey_rows.cc term_rows.cc
  DEPS keiro_baselines keiro_bench_support)
