keiro_library(keiro_test_support SOURCES model.cc scene.cc DEPS keiro_route keiro_check GTest::gmock)
target_compile_definitions(keiro_test_support PUBLIC KEIRO_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
