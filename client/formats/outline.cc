#include "client/formats/outline.h"

#include <algorithm>
#include <cmath>

namespace keiro::formats {
namespace {

// An overlap of less than this much of a cell is taken for an error of rounding.
constexpr double kSliver = 1e-4;

// Columns or rows, with `end` just past them.
struct Stretch {
  int64_t begin = 0;
  int64_t end = 0;

  int64_t size() const { return end - begin; }
};

// Those of the first `count` that lie between two coordinates. Where both are on one border there
// is none, but for a line.
Stretch Between(double one, double other, int64_t count, bool line) {
  const double begin = std::floor(std::min(one, other) + kSliver);
  const double end = std::max(std::ceil(std::max(one, other) - kSliver), line ? begin + 1 : begin);
  const auto clip = [&](double at) {
    return static_cast<int64_t>(std::clamp(at, 0.0, static_cast<double>(count)));
  };
  return {clip(begin), clip(end)};
}

// A stretch that holds all of the figure along one axis.
Stretch ExtentOf(const Outline& outline, double Vector::*axis, int64_t count) {
  if (outline.points.empty()) return {};
  const auto [least, most] = std::ranges::minmax(outline.points, {}, axis);
  return Between(least.*axis, most.*axis + 1, count, true);
}

// Where an edge that is not level comes nearest to a height.
double ColumnAt(Vector from, Vector to, double y) {
  return std::lerp(from.x, to.x, std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0));
}

}  // namespace

// A cell that no edge crosses is wholly inside or outside, so the middle of its row decides.
void ForEachCell(const Outline& outline, int64_t width, int64_t height,
                 absl::FunctionRef<void(int64_t)> cover) {
  const auto& [points, closed] = outline;
  const Stretch rows = ExtentOf(outline, &Vector::y, height);
  const size_t edges = closed || points.size() < 2 ? points.size() : points.size() - 1;
  std::vector<double> crossings;
  for (int64_t row = rows.begin; row < rows.end; ++row) {
    const auto cover_between = [&](double one, double other) {
      const Stretch columns = Between(one, other, width, !outline.closed);
      for (int64_t x = columns.begin; x < columns.end; ++x) cover(row * width + x);
    };
    const auto top = static_cast<double>(row);
    const double middle = top + 0.5;
    crossings.clear();
    for (size_t i = 0; i < edges; ++i) {
      const Vector from = points[i];
      const Vector to = points[(i + 1) % points.size()];
      const Stretch own = Between(from.y, to.y, height, !closed);
      if (row < own.begin || row >= own.end) continue;
      if (from.y == to.y) {
        cover_between(from.x, to.x);
        continue;
      }
      cover_between(ColumnAt(from, to, top), ColumnAt(from, to, top + 1));
      if (closed && (from.y < middle) != (to.y < middle)) {
        crossings.push_back(ColumnAt(from, to, middle));
      }
    }
    std::ranges::sort(crossings);
    for (size_t i = 1; i < crossings.size(); i += 2) cover_between(crossings[i - 1], crossings[i]);
  }
}

int64_t StepsToCover(const Outline& outline, int64_t width, int64_t height) {
  const int64_t columns = ExtentOf(outline, &Vector::x, width).size();
  const int64_t rows = ExtentOf(outline, &Vector::y, height).size();
  return columns * rows + std::ssize(outline.points) * (columns + rows);
}

}  // namespace keiro::formats
