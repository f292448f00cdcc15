#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/bench/options.h"

namespace keiro::bench {

// Runs the benchmarks, on the Moving AI maps under `maps`, and rewrites the chart and the tables of
// performance.md and feature-speed.md in `docs`. Each table stands between `<!-- NAME -->` and
// `<!-- end -->`. Only those named in `only` are run, unless that is empty.
// "features" names every table of features. Those of voxels are run only if `voxels` is a folder.
void WriteReport(const std::filesystem::path& maps, const std::filesystem::path& voxels,
                 const std::filesystem::path& docs, std::vector<std::string> only, Options options);

}  // namespace keiro::bench
