#include "client/cli/pursuit_options.h"

#include <vector>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace keiro::cli {

std::optional<Chaser> ParseChaser(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, ':');
  const std::optional<Cell> cell = ParseCell(parts[0]);
  if (!cell) return std::nullopt;
  Chaser chaser = {*cell};
  for (absl::string_view part : absl::MakeSpan(parts).subspan(1)) {
    bool understood = false;
    if (absl::ConsumePrefix(&part, "from=")) {
      chaser.came_from = ParseCell(part);
      understood = chaser.came_from.has_value();
    } else if (absl::ConsumePrefix(&part, "frightened=")) {
      understood = absl::SimpleAtoi(part, &chaser.frightened_ticks);
    } else if (absl::ConsumePrefix(&part, "away=")) {
      understood = absl::SimpleAtoi(part, &chaser.away_ticks);
    }
    if (!understood) return std::nullopt;
  }
  return chaser;
}

Option AddTactics(const Command& command, v1::Tactics& tactics) {
  AddChoice<v1::Team>(command, "--chasers", "The team; uct unless given",
                      [&](v1::Team team) { tactics.set_team(team); });
  command
      .AddParsed("--seed", "NUMBER", "For all that is left to chance", ParseWhole<uint64_t>,
                 [&](uint64_t seed) { tactics.set_seed(seed); })
      .Default("0");
  const Command search = command.Section("Search");
  Option rollouts = AddField(search, "--rollouts", "For each tick in which a chaser has a choice",
                             1, 1e6, tactics, &v1::Tactics::set_rollouts)
                        .Default("1000");
  AddField(search, "--history", "How many of the target's choices to predict from", 1, 4096,
           tactics, &v1::Tactics::set_history)
      .Default("256");
  search.AddFlag("--think-ahead", "Search in the other ticks too",
                 [&] { tactics.set_think_ahead(true); });
  search.AddFlag("--no-prediction", "Leave the prediction out of the rollouts",
                 [&] { tactics.set_without_prediction(true); });
  search.AddFlag("--no-sharing", "Let no chaser see the others' trees",
                 [&] { tactics.set_without_sharing(true); });
  return rollouts;
}

}  // namespace keiro::cli
