file(GLOB globbed CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cc)
keiro_library(keiro_world
  SOURCES ${globbed}
  DEPS keiro_maze keiro_pathset keiro_pursuit keiro_store absl::flat_hash_set)
