keiro_library(keiro_fuzz_targets SOURCES targets.cc DEPS keiro_formats)

# libFuzzer brings main(). It needs Clang: see ./run.
if(KEIRO_SANITIZE MATCHES fuzzer)
  add_executable(keiro-fuzzer targets.cc)
  target_link_libraries(keiro-fuzzer PRIVATE keiro_fuzz_targets -fsanitize=fuzzer)
endif()
