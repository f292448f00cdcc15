find_package(hwy CONFIG REQUIRED)

keiro_library(keiro_grid
  SOURCES bitboard.cc board.cc flips.cc map.cc map_edit.cc obstacles.cc profile.cc region_labels.cc regions.cc
          rows.cc terrain_set.cc
  DEPS absl::flat_hash_map absl::function_ref absl::hash absl::statusor absl::str_format
       absl::strings hwy::hwy)
