keiro_library(keiro_check SOURCES plain_grid.cc)
