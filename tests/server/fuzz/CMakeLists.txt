keiro_library(keiro_request_fuzz SOURCES request_maker.cc target.cc DEPS keiro_rpc)

# libFuzzer brings main(). It needs Clang: see ./run.
if(KEIRO_SANITIZE MATCHES fuzzer)
  add_executable(keiro-request-fuzzer $<TARGET_OBJECTS:keiro_request_fuzz>)
  target_link_libraries(keiro-request-fuzzer PRIVATE keiro_rpc -fsanitize=fuzzer)
endif()
