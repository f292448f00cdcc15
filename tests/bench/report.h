#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/bench/options.h"

namespace keiro::bench {

// Runs every benchmark, on the Moving AI maps under `maps`, and rewrites the tables of
// performance.md in `docs`, and its chart. Each table stands between `<!-- NAME -->` and
// `<!-- end -->`. Only those named in `only` are run, unless that is empty.
void WriteReport(const std::filesystem::path& maps, const std::filesystem::path& docs,
                 const std::vector<std::string>& only, Options options);

}  // namespace keiro::bench
