// The arguments and flags that the `keiro maze` commands share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "client/cli/options.h"
#include "keiro/v1/maze_service.pb.h"

namespace keiro::cli {

// N, WxH or WxHxD, none of them 0.
std::optional<std::array<uint32_t, 3>> ParseMazeSize(absl::string_view text);

// FEATURE=LEAST..MOST, where either may be left out, or FEATURE=VALUE.
std::optional<v1::FeatureRange> ParseFeatureRange(absl::string_view text);

// --algorithm, --size, --seed and --branching.
void AddRecipe(const Command& command, v1::MazeRecipe& recipe);

template <typename Request>
void AddSeed(const Command& command, Request& request) {
  command
      .AddParsed("--seed", "NUMBER", "For the random choices", ParseWhole<uint64_t>,
                 [&](uint64_t seed) { request.set_seed(seed); })
      .Default("0");
}

template <typename Request>
void AddStrategy(const Command& command, Request& request) {
  AddChoice<v1::Strategy>(command, "--strategy",
                          "How the explorer chooses its way; scout unless given",
                          [&](v1::Strategy strategy) { request.set_strategy(strategy); });
}

// NAME [START GOAL] and --version.
template <typename Request>
void AddMazeAndEnds(const Command& command, Request& request) {
  AddName(command, *request.mutable_map());
  command.AddParsed("START", kCellForm, "The top left inner cell unless given", ParseCell,
                    [&](Cell cell) { *request.mutable_start() = ToProto(cell); });
  command.AddParsed("GOAL", kCellForm, "The bottom right inner cell unless given", ParseCell,
                    [&](Cell cell) { *request.mutable_goal() = ToProto(cell); });
  AddVersion(command, [&](uint64_t version) { request.set_version(version); });
}

}  // namespace keiro::cli
