// How the command writes and draws the measures of mazes and explorers.
#pragma once

#include <string>
#include <vector>

#include "client/cli/canvas.h"
#include "client/cli/report.h"
#include "keiro/v1/maze_service.pb.h"

namespace keiro::cli {

// By name, in the API's order. Whole numbers have no point.
Json ToJson(const v1::MazeFeatures& features);

// A line for each of those.
std::string FeatureLines(const Json& features);

// With a flaw, the answer is "no".
Report FeaturesReport(const v1::MeasureMazeResponse& measured);

// `status`, `D`, `D1`, `N`, `TD` and `entered`.
Json ToJson(const v1::Exploration& exploration);

// The mean of a number that several objects have.
double MeanOf(const std::vector<Json>& rows, const std::string& key);

// Objects with the same keys, whose values are numbers and plain words, under a header.
std::string ToCsv(const std::vector<Json>& rows);

// `*` is the solution, `l` and `r` the branches on each side, and `!` a flaw.
void MarkParts(const v1::MeasureMazeResponse& measured, Canvas& canvas);

// From the `parts` of a maze that is `width` cells wide. The solution is white, the branches on the
// left are blues and those on the right oranges. If it is enlarged, their outlines are dotted.
absl::StatusOr<std::string> PartsPng(const std::string& parts, uint32_t width);

}  // namespace keiro::cli
