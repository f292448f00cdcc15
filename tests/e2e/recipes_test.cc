// Runs the commands on a page of the docs in order, and compares what they print with what it
// shows.
#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "tests/e2e/fixture/command_test.h"

namespace keiro::e2e {
namespace {

struct RecipeStep {
  std::string command;
  std::string output;
};

// The steps of each `console` block.
std::vector<std::vector<RecipeStep>> ParseRecipes(const std::string& page) {
  std::vector<std::vector<RecipeStep>> recipes;
  bool inside = false;
  for (absl::string_view line : absl::StrSplit(page, '\n')) {
    if (absl::StartsWith(line, "```")) {
      inside = line == "```console";
      if (inside) recipes.emplace_back();
    } else if (inside && absl::ConsumePrefix(&line, "$ ")) {
      recipes.back().push_back({std::string{line}, ""});
    } else if (inside) {
      absl::StrAppend(&recipes.back().at(recipes.back().size() - 1).output, line, "\n");
    }
  }
  return recipes;
}

// Versions come from the clock, ids are random, and the layer depends on which indexes are ready.
std::string WithoutWhatVaries(const std::string& text) {
  static const std::regex kVarying(
      R"(version[ ":]+\d+|layer [a-z-]+|LAYER_\w+|\w+\.\w+\.[\w-]+:cli)");
  return std::regex_replace(text, kVarying, "...");
}

class RecipeTest : public CommandTest, public testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(Docs, RecipeTest,
                         testing::Values("recipes.md", "http.md", "map-files.md", "mazes.md",
                                         "pursuit.md", "viewer.md"));

TEST_P(RecipeTest, EveryRecipePrintsWhatItShows) {
  const std::string page =
      formats::ReadFile(std::filesystem::path(KEIRO_DOCS) / GetParam()).value();
  const auto recipes =
      ParseRecipes(absl::StrReplaceAll(page, {{"127.0.0.1:7411", server.http_address()}}));
  ASSERT_FALSE(recipes.empty());
  for (const std::vector<RecipeStep>& recipe : recipes) {
    // One shell runs a whole recipe, so that its variables last. A NUL ends each step's output.
    std::string script =
        R"(cd "$1"; PATH="$(dirname "$2"):$PATH"; export KEIRO_SERVER="$3" no_proxy='*'; exec 2>&1)";
    for (const auto& [command, output] : recipe) {
      if (absl::StartsWith(command, "cat ")) File(command.substr(4), output);
      absl::StrAppend(&script, "\n", command, "\nprintf '\\0'");
    }
    const std::vector<std::string> printed = absl::StrSplit(
        Process({"bash", "-c", script, "recipe", scratch, KEIRO_COMMAND, server.address()})
            .Wait()
            .out,
        '\0');
    ASSERT_EQ(printed.size(), recipe.size() + 1) << printed.back();
    for (size_t i = 0; i < recipe.size(); ++i) {
      EXPECT_EQ(WithoutWhatVaries(printed[i]), WithoutWhatVaries(recipe[i].output))
          << recipe[i].command;
    }
  }
}

}  // namespace
}  // namespace keiro::e2e
