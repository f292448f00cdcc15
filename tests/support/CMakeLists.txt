keiro_library(keiro_patience SOURCES patience.cc DEPS absl::function_ref)
