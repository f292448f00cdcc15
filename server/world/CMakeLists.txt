keiro_library(keiro_world
  SOURCES background.cc folder_lock.cc group.cc groups.cc index_builder.cc index_plan.cc
          indexer.cc indexers.cc kept_fields.cc live_map.cc memory_budget.cc names.cc recent_versions.cc roster.cc uploads.cc world.cc
  DEPS keiro_pathset absl::flat_hash_set)
