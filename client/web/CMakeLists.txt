add_library(keiro_web INTERFACE)
