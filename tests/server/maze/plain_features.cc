#include "plain_features.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace keiro::maze {
namespace {

using Point = std::pair<int, int>;
using Points = std::set<Point>;

std::vector<Point> NeighboursIn(const Points& cells, Point at) {
  const auto [x, y] = at;
  std::vector<Point> found = {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}};
  std::erase_if(found, [&](Point next) { return !cells.contains(next); });
  return found;
}

// Each cell that `from` reaches, and the cell before it.
std::map<Point, Point> Spread(const Points& cells, Point from) {
  std::map<Point, Point> before = {{from, from}};
  std::vector<Point> queue = {from};
  for (size_t done = 0; done < queue.size(); ++done) {
    for (const Point& next : NeighboursIn(cells, queue[done])) {
      if (before.emplace(next, queue[done]).second) queue.push_back(next);
    }
  }
  return before;
}

Point Minus(Point a, Point b) { return {a.first - b.first, a.second - b.second}; }
// Positive if `b` points to the right of `a`, with `y` downward.
int Cross(Point a, Point b) { return a.first * b.second - a.second * b.first; }

bool IsOnLeft(Point in, Point out, Point branch) {
  if (Cross(in, branch) != 0) return Cross(in, branch) < 0;
  return branch != in || Cross(in, out) > 0;  // Behind the start, or ahead at a right turn.
}

// The cells that can be seen from outside, along a row or a column.
int OutlineOf(const Points& branch) {
  return static_cast<int>(std::ranges::count_if(branch, [&](Point cell) {
    Points hidden_from;
    for (const Point& other : branch) {
      const auto [dx, dy] = Minus(other, cell);
      if ((dx == 0) != (dy == 0)) hidden_from.emplace(std::clamp(dx, -1, 1), std::clamp(dy, -1, 1));
    }
    return hidden_from.size() < 4;
  }));
}

bool Faces(const Points& open, const Points& one, const Points& other) {
  return std::ranges::any_of(one, [&](Point cell) {
    return std::ranges::any_of(Points{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, [&](Point step) {
      return !open.contains(Minus(cell, step)) && other.contains(Minus(Minus(cell, step), step));
    });
  });
}

void AddSide(const std::string& side, const std::vector<double>& sizes,
             std::map<std::string, double>& features) {
  const auto count = static_cast<double>(sizes.size());
  double& total = features[side + "_size"];
  double variance = 0;
  for (const double size : sizes) total += size;
  for (const double size : sizes) variance += std::pow(size - total / count, 2) / count;
  features[side + "_count"] = count;
  features[side + "_size_std"] = std::sqrt(variance);
}

}  // namespace

std::optional<std::map<std::string, double>> PlainFeatures(const std::vector<std::string>& rows,
                                                           Point start, Point goal) {
  Points open;
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      if (rows[y][x] == '.') open.emplace(x, y);
    }
  }
  std::map<std::string, double> features;
  size_t doors = 0;
  for (const Point& cell : open) {
    const std::vector<Point> next = NeighboursIn(open, cell);
    doors += next.size();
    if (next.size() == 2) {
      ++features[Cross(Minus(next[0], cell), Minus(next[1], cell)) == 0 ? "straight" : "turn"];
    } else {
      ++features[next.size() == 4 ? "cross" : next.size() == 3 ? "t_junction" : "dead_end"];
    }
  }
  const std::map<Point, Point> toward_goal = Spread(open, goal);
  if (toward_goal.size() != open.size() || doors != 2 * (open.size() - 1)) return std::nullopt;

  std::vector<Point> solution = {start};
  while (solution.back() != goal) solution.push_back(toward_goal.at(solution.back()));
  Points off = open;
  for (const Point& cell : solution) off.erase(cell);
  const int last = static_cast<int>(solution.size()) - 1;
  const auto heading = [&](int step) {
    step = std::max(0, std::min(step, last - 1));
    return last == 0 ? Point{1, 0} : Minus(solution[step + 1], solution[step]);
  };
  std::vector<Points> branches;
  std::map<std::string, std::vector<double>> sizes;
  for (int step = 0; step <= last; ++step) {
    if (heading(step - 1) != heading(step)) ++features["solution_turns"];
    for (const Point& first : NeighboursIn(off, solution[step])) {
      Points branch;
      for (const auto& [cell, before] : Spread(off, first)) branch.insert(cell);
      const bool on_left = IsOnLeft(heading(step - 1), heading(step), Minus(first, solution[step]));
      sizes[on_left ? "left" : "right"].push_back(static_cast<double>(branch.size()));
      features["perimeter_sum"] += OutlineOf(branch);
      for (const Points& other : branches)
        features["adjacent_branches"] += Faces(open, branch, other) ? 1 : 0;
      branches.push_back(branch);
    }
  }
  features["solution_length"] = last + 1;
  AddSide("left", sizes["left"], features);
  AddSide("right", sizes["right"], features);
  for (const std::string what : {"size", "count"}) {
    const double right = features["right_" + what];
    features[what + "_ratio"] =
        branches.empty() ? 0 : right / (right + features["left_" + what]) - 0.5;
  }
  return features;
}

}  // namespace keiro::maze
