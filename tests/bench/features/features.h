#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace keiro::bench {

inline constexpr std::array kFeatureTables = {"weights", "sizes",  "terms",       "surveys",
                                              "edits",   "voxels", "voxel-costs", "forks"};

struct FeatureOptions {
  std::filesystem::path folder;        // Of the Moving AI benchmarks.
  std::filesystem::path voxel_folder;  // Of their voxel maps. Empty for none.
  std::vector<std::string> maps = {};  // If not empty, only those of these names.
  std::vector<std::string> tables = {kFeatureTables.begin(), kFeatureTables.end()};
  std::string rows = {};  // If not empty, only the races whose names contain this, in any case.
  int trips = 30;         // On each map. Some rows ask more, and some fewer.
  int voxel_costs = 200;  // How many of a voxel scenario's published costs to check.
  int landscape_side = 512;
  int rounds = 3;
  bool by_map = false;

  // One round of a few trips, on the smallest maps unless others were named.
  void MakeQuick();
};

// Races each feature against a baseline for the same rules. Forks are of the last flat map.
void MeasureFeatures(const FeatureOptions& options);

}  // namespace keiro::bench
