// The rows of each table.
#pragma once

#include <string>
#include <vector>

#include "tests/bench/features/site.h"

namespace keiro::bench {

// Paths under each kind of rule.
std::vector<Feature> WeightRows();
std::vector<Feature> SizeAndLinkRows();
std::vector<Feature> VoxelRows();

// Paths on each of the terms.
std::vector<Feature> TermRows();

// Questions that are not for one path, and paths that may take a flood.
std::vector<Feature> SurveyRows();

// Questions that come with an edit.
std::vector<Feature> EditRows();

inline std::string Named(const std::string& row, Look look) {
  return row + (look == Look::kPainted ? ", painted" : ", unpainted");
}

}  // namespace keiro::bench
