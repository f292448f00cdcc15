keiro_library(keiro_world
  SOURCES background.cc folder_lock.cc indexer.cc live_map.cc memory_budget.cc names.cc
          uploads.cc world.cc
  DEPS keiro_route)
