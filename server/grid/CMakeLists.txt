find_package(hwy CONFIG REQUIRED)

keiro_library(keiro_grid
  SOURCES bitboard.cc board.cc difference.cc footing.cc frame.cc link_graph.cc map.cc map_edit.cc
          map_overlay.cc profile.cc region_labels.cc regions.cc rows.cc rules.cc terrain_set.cc ways.cc
  DEPS absl::flat_hash_map absl::function_ref absl::hash absl::inlined_vector absl::statusor
       absl::str_format absl::strings hwy::hwy)
