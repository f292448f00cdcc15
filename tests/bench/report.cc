#include "tests/bench/report.h"

#include <algorithm>
#include <fstream>
#include <functional>
#include <iostream>
#include <sstream>

#include "absl/cleanup/cleanup.h"
#include "tests/bench/changing_maps.h"
#include "tests/bench/chart.h"
#include "tests/bench/preparing.h"
#include "tests/bench/sessions.h"
#include "tests/bench/still_maps.h"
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

void WriteReport(const fs::path& maps, const fs::path& docs, const std::vector<std::string>& only,
                 Options options) {
  const auto section = [&](const std::string& name,
                           const std::function<void(const Options&)>& benchmark) {
    if (!only.empty() && std::ranges::count(only, name) == 0) return;
    std::cerr << "Measuring " << name << "\n";
    ReplaceSection(docs / "performance.md", name, OutputOf([&] { benchmark(options); }));
  };
  for (const char* name : {"dao/brc202d", "sc1/TheFrozenSea", "mazes/maze512-4-0",
                           "random/random512-10-0", "rooms/16room_000", "street/Berlin_0_1024"}) {
    options.maps.push_back(maps / (std::string(name) + ".map"));
  }
  section("still", [&](const Options& own) {
    std::ofstream(docs / "speed.svg") << DrawChart(RaceOnStillMaps(own), own.still_peers);
  });
  section("changing", RaceOnChangingMaps);
  section("recovery", MeasureRecovery);
  section("wire", RaceOverTheWire);
  section("calls", MeasureCalls);

  options.maps.push_back(maps / "iron/scene_mp_2p_01.map");
  options.generated_side = 5001;
  section("prepare", MeasurePreparing);

  options.maps.clear();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(maps)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".map" && fs::exists(file.string() + ".scen"))
      options.maps.push_back(file);
  }
  std::ranges::sort(options.maps);
  options.generated_side = 1001;
  section("survey", SurveyMaps);

  options.maps = {maps / "street/Berlin_0_1024.map"};
  options.generated_side = 0;
  section("sessions", MeasureSessions);
}

}  // namespace keiro::bench
