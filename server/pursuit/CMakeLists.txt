keiro_library(keiro_pursuit
  SOURCES beacons.cc chaser_rules.cc distances.cc evasion.cc game.cc graph.cc keen_rollout.cc match.cc
          own_levels.cc patch.cc patience.cc pill_finder.cc player.cc predictor.cc published_rollout.cc
          pursuit.cc safe_paths.cc sighting.cc state.cc team.cc tree.cc venue.cc
  DEPS keiro_route absl::flat_hash_map absl::flat_hash_set absl::inlined_vector)
