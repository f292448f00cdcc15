#include "tests/bench/features/features.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/features/designer.h"
#include "tests/bench/features/memory.h"
#include "tests/bench/features/rows.h"
#include "tests/bench/features/scoreboard.h"

namespace keiro::bench {
namespace {

// A level that is not in memory until it is needed.
struct Source {
  std::string name;
  std::function<Level()> read;
};

constexpr std::array kVoxelMaps = {"Simple.3dmap", "Complex.3dmap", "DA1.3dmap", "BC1.3dmap",
                                   "A1.3dmap"};
constexpr const char* kLandscape = "Landscape";

bool Wants(const FeatureOptions& options, const std::string& map) {
  return options.maps.empty() || std::ranges::count(options.maps, map) > 0;
}

std::vector<Source> SourcesIn(const std::filesystem::path& folder,
                              std::span<const char* const> files, const FeatureOptions& options) {
  std::vector<Source> sources;
  for (const char* file : files) {
    const std::filesystem::path path = folder / file;
    if (!folder.empty() && Wants(options, path.stem()))
      sources.push_back({path.stem(), [path] { return ReadLevel(path); }});
  }
  return sources;
}

void RaceRows(const std::string& title, const std::vector<Feature>& features,
              const std::vector<Source>& sources, const FeatureOptions& options) {
  std::vector<Score> scores;
  for (const Feature& feature : features) {
    if (absl::StrContains(absl::AsciiStrToLower(feature.name), absl::AsciiStrToLower(options.rows)))
      scores.push_back({feature});
  }
  if (scores.empty()) return;
  for (const Source& source : sources) {
    Site site(source.read(), options.trips, options.rounds);
    for (Score& score : scores) {
      try {
        if (std::optional<Outcome> outcome = score.feature.race(site)) {
          score.maps.push_back(source.name);
          score.outcomes.push_back(*std::move(outcome));
        }
      } catch (const std::exception& error) {
        throw std::runtime_error(
            absl::StrCat(score.feature.name, ", on ", source.name, ": ", error.what()));
      }
    }
  }
  std::erase_if(scores, [](const Score& score) { return score.outcomes.empty(); });
  PrintScores(title, scores, options.by_map);
}

}  // namespace

void FeatureOptions::MakeQuick() {
  if (maps.empty()) {
    maps = {"brc202d", kLandscape};
    if (!voxel_folder.empty()) maps.emplace_back("Simple");
  }
  trips = 8;
  voxel_costs = 20;
  landscape_side = 128;
  rounds = 1;
}

void MeasureFeatures(const FeatureOptions& options) {
  const std::vector<Source> flat = SourcesIn(options.folder, kMainMaps, options);
  const std::vector<Source> voxels = SourcesIn(options.voxel_folder, kVoxelMaps, options);
  for (const std::string& name : options.maps) {
    Require(name == kLandscape || std::ranges::count(flat, name, &Source::name) > 0 ||
                std::ranges::count(voxels, name, &Source::name) > 0,
            "no map of the benchmark is called " + name);
  }
  const auto wanted = [&](const char* table) {
    return std::ranges::count(options.tables, table) > 0;
  };
  if (wanted("weights")) RaceRows("Weights and floors.", WeightRows(), flat, options);
  if (wanted("sizes")) RaceRows("Sizes and links.", SizeAndLinkRows(), flat, options);
  if (wanted("terms")) RaceRows("Terms.", TermRows(), flat, options);
  if (wanted("surveys")) RaceRows("Surveys and partial paths.", SurveyRows(), flat, options);
  if (wanted("edits")) RaceRows("Edits.", EditRows(), flat, options);
  if (wanted("voxels")) {
    std::vector<Source> all = voxels;
    if (Wants(options, kLandscape))
      all.push_back({kLandscape, [&] { return Landscape(options.landscape_side); }});
    RaceRows("Voxels.", VoxelRows(), all, options);
  }
  if (!options.rows.empty()) return;
  if (wanted("voxel-costs") && !voxels.empty()) {
    PrintVoxelScenarioHeader();
    for (const Source& source : voxels)
      MeasureVoxelScenario(source.name, source.read(), options.voxel_costs);
  }
  if (wanted("forks") && !flat.empty()) MeasureForks(flat.back().name, flat.back().read());
}

}  // namespace keiro::bench
