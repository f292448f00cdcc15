add_library(keiro_maze INTERFACE)
