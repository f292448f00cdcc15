keiro_library(keiro_store SOURCES folder_lock.cc DEPS keiro_grid)
