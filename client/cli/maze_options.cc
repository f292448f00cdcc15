#include "client/cli/maze_options.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"

namespace keiro::cli {

std::optional<std::array<uint32_t, 3>> ParseMazeSize(absl::string_view text) {
  const std::vector<absl::string_view> sides = absl::StrSplit(text, absl::ByAnyChar("xX"));
  if (sides.size() > 3) return std::nullopt;
  std::array<uint32_t, 3> size = {0, 0, 1};
  for (size_t axis = 0; axis < sides.size(); ++axis) {
    size[axis] = ParseWhole<uint32_t>(sides[axis]).value_or(0);
    if (size[axis] == 0) return std::nullopt;
  }
  if (sides.size() == 1) size[1] = size[0];
  return size;
}

std::optional<v1::FeatureRange> ParseFeatureRange(absl::string_view text) {
  const std::pair<std::string, absl::string_view> named =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  const std::vector<absl::string_view> bounds =
      absl::StrSplit(named.second, absl::MaxSplits("..", 1));
  const std::optional<double> least = ParseReal(bounds.front());
  const std::optional<double> most = ParseReal(bounds.back());
  if ((!least && !bounds.front().empty()) || (!most && !bounds.back().empty()) || (!least && !most))
    return std::nullopt;
  v1::FeatureRange range;
  range.set_feature(absl::StrReplaceAll(absl::AsciiStrToLower(named.first), {{"-", "_"}}));
  if (least) range.set_least(*least);
  if (most) range.set_most(*most);
  return range;
}

void AddRecipe(const Command& command, v1::MazeRecipe& recipe) {
  AddChoice<v1::Generator>(command, "--algorithm", "kruskal unless given, or with floors decoy",
                           [&](v1::Generator generator) { recipe.set_generator(generator); });
  const auto set_size = [&](const std::array<uint32_t, 3>& size) {
    recipe.set_width(size[0]);
    recipe.set_height(size[1]);
    recipe.set_depth(size[2]);
  };
  command
      .AddParsed("--size", "N|WxH[xD]", "Cells inside the border, each odd: n rooms take 2n-1",
                 ParseMazeSize, set_size)
      .Required();
  AddSeed(command, recipe);
  AddBounded<double>(command, "--branching",
                     "For growing-tree: the chance of growing from any room", 0, 1,
                     [&](double chance) { recipe.set_branching(chance); });
}

}  // namespace keiro::cli
