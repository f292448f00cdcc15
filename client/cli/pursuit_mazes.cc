#include "client/cli/pursuit_mazes.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/formats/text_file.h"
#include "keiro/cell.h"

namespace keiro::cli {
namespace {

constexpr size_t kHeaderFields = 8;
constexpr size_t kNodeFields = 9;

struct ContestNode {
  int line;
  Cell cell;
  std::array<int, 4> neighbours;
  bool pill;
  bool power_pill;

  bool Adjoins(int node) const { return std::ranges::count(neighbours, node) > 0; }
};

std::vector<absl::string_view> FieldsOf(const formats::Line& line) {
  return absl::StrSplit(line.text, absl::ByAnyChar("\t "), absl::SkipEmpty());
}

// The `count` fields of a line as numbers, but for the first `words`.
absl::StatusOr<std::vector<int>> NumbersOf(absl::string_view file, const formats::Line& line,
                                           size_t count, size_t words) {
  const std::vector<absl::string_view> fields = FieldsOf(line);
  if (fields.size() != count) {
    return formats::ErrorAt(
        file, line.number,
        absl::StrFormat("%s of a contest maze has %d fields between tabs, but this has %d",
                        words > 0 ? "the header" : "a node", count, fields.size()));
  }
  std::vector<int> numbers(count);
  for (size_t i = words; i < count; ++i) {
    if (!absl::SimpleAtoi(fields[i], &numbers[i]) || numbers[i] < -1 || numbers[i] > 1'000'000) {
      return formats::ErrorAt(
          file, line.number,
          formats::Quote(fields[i]) + " is not a whole number from -1 to 1000000");
    }
  }
  return numbers;
}

// Adds the nodes but the lair. A level joins the cells that lie side by side, so the file must.
absl::Status AddNodes(absl::string_view file, const std::vector<ContestNode>& nodes, int lair,
                      v1::Level& level) {
  const auto count = static_cast<int>(nodes.size());
  std::map<std::pair<int, int>, int> by_cell;
  for (int i = 0; i < count; ++i) {
    if (i != lair && !by_cell.emplace(std::pair(nodes[i].cell.x, nodes[i].cell.y), i).second)
      return formats::ErrorAt(file, nodes[i].line, "an earlier node is on the same cell");
  }
  for (int i = 0; i < count; ++i) {
    if (i == lair) continue;
    const ContestNode& node = nodes[i];
    const auto [x, y, z] = node.cell;
    for (const auto& beside : {std::pair(x + 1, y), std::pair(x, y + 1)}) {
      if (const auto other = by_cell.find(beside);
          other != by_cell.end() && !node.Adjoins(other->second))
        return formats::ErrorAt(
            file, node.line,
            absl::StrFormat("node %d lies beside it, but is not its neighbour", other->second));
    }
    for (const int other : node.neighbours) {
      if (other >= count || (other >= 0 && !nodes[other].Adjoins(i)))
        return formats::ErrorAt(
            file, node.line,
            absl::StrFormat("its neighbour %d is not a node that leads back", other));
      if (other > i && std::abs(nodes[other].cell.x - x) + std::abs(nodes[other].cell.y - y) > 1)
        Pack({node.cell, nodes[other].cell}, *level.mutable_tunnels());
    }
    Pack(node.cell, *level.mutable_cells());
    if (node.pill) Pack(node.cell, *level.mutable_pills()->mutable_pills());
    if (node.power_pill) Pack(node.cell, *level.mutable_pills()->mutable_power_pills());
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Level> ParseContestMaze(absl::string_view file, absl::string_view text) {
  absl::StatusOr<std::vector<formats::Line>> lines = formats::SplitLines(file, text);
  if (!lines.ok()) return lines.status();
  std::erase_if(*lines, [](const formats::Line& line) { return FieldsOf(line).empty(); });
  if (lines->empty()) return formats::ErrorIn(file, "it is empty");
  const absl::StatusOr<std::vector<int>> header = NumbersOf(file, lines->front(), kHeaderFields, 1);
  if (!header.ok()) return header.status();

  std::vector<ContestNode> nodes;
  for (const formats::Line& line : absl::MakeSpan(*lines).subspan(1)) {
    const absl::StatusOr<std::vector<int>> numbers = NumbersOf(file, line, kNodeFields, 0);
    if (!numbers.ok()) return numbers.status();
    const std::vector<int>& n = *numbers;
    if (n[0] != std::ssize(nodes))
      return formats::ErrorAt(
          file, line.number,
          absl::StrFormat("node %d stands where node %d should", n[0], nodes.size()));
    nodes.push_back({line.number, {n[1], n[2]}, {n[3], n[4], n[5], n[6]}, n[7] >= 0, n[8] >= 0});
  }
  const int target = (*header)[1];
  const int lair = (*header)[2];
  const int chasers = (*header)[3];
  const int count = (*header)[4];
  if (count != std::ssize(nodes))
    return formats::ErrorIn(
        file, absl::StrFormat("it has %d nodes, but the header says %d", nodes.size(), count));
  if (std::min({target, lair, chasers}) < 0 || std::max({target, lair, chasers}) >= count)
    return formats::ErrorAt(file, lines->front().number,
                            "the starts and the lair must be among its nodes");

  v1::Level level;
  level.set_name(std::string{FieldsOf(lines->front())[0]});
  *level.mutable_target_start() = ToProto(nodes[target].cell);
  *level.mutable_chaser_start() = ToProto(nodes[chasers].cell);
  *level.mutable_lair() = ToProto(nodes[lair].cell);
  if (absl::Status status = AddNodes(file, nodes, lair, level); !status.ok()) return status;
  return level;
}

absl::StatusOr<std::vector<v1::Level>> ReadContestMazes(const std::string& path) {
  std::vector<std::string> files = {path};
  if (std::error_code error; std::filesystem::is_directory(path, error)) {
    files.clear();
    for (const char* name : {"a.txt", "b.txt", "c.txt", "d.txt"})
      files.push_back(std::filesystem::path(path) / name);
  }
  std::vector<v1::Level> levels;
  for (const std::string& file : files) {
    const absl::StatusOr<std::string> text = formats::ReadFile(file);
    if (!text.ok()) return text.status();
    absl::StatusOr<v1::Level> level = ParseContestMaze(file, *text);
    if (!level.ok()) return level.status();
    levels.push_back(*std::move(level));
  }
  return levels;
}

}  // namespace keiro::cli
