#include "tests/bench/report.h"

#include <algorithm>
#include <fstream>
#include <functional>
#include <iostream>
#include <sstream>

#include "absl/cleanup/cleanup.h"
#include "tests/bench/changing_maps.h"
#include "tests/bench/chart.h"
#include "tests/bench/durability.h"
#include "tests/bench/features/features.h"
#include "tests/bench/overload.h"
#include "tests/bench/preparing.h"
#include "tests/bench/sessions.h"
#include "tests/bench/still_maps.h"
#include "tests/bench/sweep/sweep.h"
#include "tests/bench/wire.h"

namespace keiro::bench {
namespace {

namespace fs = std::filesystem;

std::string OutputOf(const std::function<void()>& benchmark) {
  const std::ostringstream output;
  const absl::Cleanup restore = [old = std::cout.rdbuf(output.rdbuf())] { std::cout.rdbuf(old); };
  benchmark();
  return output.str();
}

void ReplaceSection(const fs::path& page, const std::string& name, const std::string& tables) {
  std::string text = (std::ostringstream() << std::ifstream(page).rdbuf()).str();
  const std::string marker = "<!-- " + name + " -->\n";
  const size_t begin = text.find(marker);
  const size_t end = text.find("<!-- end -->", begin);
  Require(end != std::string::npos, page.string() + " has no place for " + name);
  std::ofstream(page) << text.replace(begin, end - begin, marker + tables + "\n");
}

}  // namespace

void WriteReport(const fs::path& maps, const fs::path& voxels, const fs::path& docs,
                 std::vector<std::string> only, Options options) {
  if (std::ranges::count(only, "features") > 0)
    only.insert(only.end(), kFeatureTables.begin(), kFeatureTables.end());
  const auto section = [&](const std::string& name,
                           const std::function<void(const Options&)>& benchmark) {
    if (!only.empty() && std::ranges::count(only, name) == 0) return;
    std::cerr << "Measuring " << name << "\n";
    const bool of_features = std::ranges::count(kFeatureTables, name) > 0;
    ReplaceSection(docs / (of_features ? "feature-speed.md" : "performance.md"), name,
                   OutputOf([&] { benchmark(options); }));
  };
  for (const char* file : kMainMaps) options.maps.push_back(maps / file);
  section("still", [&](const Options& own) {
    std::ofstream(docs / "speed.svg") << DrawChart(RaceOnStillMaps(own), own.still_peers);
  });
  section("changing", RaceOnChangingMaps);
  section("wire", RaceOverTheWire);
  section("sweep", [](const Options& own) { sweep::Sweep({.rounds = own.rounds}); });
  section("durability", MeasureDurability);
  section("overload", [](const Options& /*own*/) { MeasureOverload(/*seconds=*/5); });

  options.maps.push_back(maps / "iron/scene_mp_2p_01.map");
  options.generated_side = 5001;
  section("prepare", MeasurePreparing);

  options.maps = {maps / "street/Berlin_0_1024.map"};
  options.generated_side = 0;
  section("sessions", MeasureSessions);

  for (const std::string table : kFeatureTables) {
    if (voxels.empty() && table.starts_with("voxel")) continue;
    section(table, [&](const Options& own) {
      MeasureFeatures(
          {.folder = maps, .voxel_folder = voxels, .tables = {table}, .rounds = own.rounds});
    });
  }
}

}  // namespace keiro::bench
