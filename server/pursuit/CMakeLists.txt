add_library(keiro_pursuit INTERFACE)
