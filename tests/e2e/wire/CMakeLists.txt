keiro_test(keiro_wire_test
  SOURCES frame_test.cc
  DEPS keiro_e2e_fixture)
