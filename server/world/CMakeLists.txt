keiro_library(keiro_world
  SOURCES background.cc catalog.cc ending.cc group.cc groups.cc index_builder.cc index_plan.cc
          indexer.cc indexers.cc kept_fields.cc live_map.cc live_map_log.cc live_pursuit.cc
          map_follower.cc memory_budget.cc names.cc process_memory.cc pursuit_time.cc receipts.cc
          recent_versions.cc roster.cc storage.cc tenant.cc upkeep.cc uploads.cc world.cc
  DEPS keiro_maze keiro_pathset keiro_pursuit keiro_store absl::flat_hash_set)
