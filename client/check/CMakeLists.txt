keiro_library(keiro_check
  SOURCES box.cc goals.cc judge.cc movement.cc plain_grid.cc query.cc sight.cc
  DEPS absl::str_format)
