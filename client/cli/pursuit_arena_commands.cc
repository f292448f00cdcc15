// `keiro pursuit play` and `replay`
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/progress.h"
#include "client/cli/pursuit_mazes.h"
#include "client/cli/pursuit_options.h"
#include "client/cli/pursuit_replay.h"
#include "client/cli/pursuit_report.h"
#include "client/cli/pursuit_screen.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

constexpr size_t kLargestReplay = size_t{256} << 20;

struct ScreenArguments {
  bool json = false;
  double speed = 1;
  std::string replay;
};

struct PlayArguments : ScreenArguments {
  v1::PlayGamesRequest request;
  std::string mazes;
  bool show = false;
};

absl::StatusOr<v1::PlayGamesRequest> PlayRequestOf(const PlayArguments& arguments) {
  v1::PlayGamesRequest request = arguments.request;
  if (arguments.show && arguments.json)
    return absl::InvalidArgumentError(
        "--show draws on standard output, so it cannot go with --json");
  request.set_frames(arguments.show || !arguments.replay.empty());
  if (arguments.mazes.empty()) return request;
  const absl::StatusOr<std::vector<v1::Level>> levels = ReadContestMazes(arguments.mazes);
  if (!levels.ok()) return levels.status();
  request.mutable_setup()->mutable_levels()->Add(levels->begin(), levels->end());
  return request;
}

absl::StatusOr<Report> RunPursuitPlay(const Client& client, const PlayArguments& arguments) {
  const absl::StatusOr<v1::PlayGamesRequest> request = PlayRequestOf(arguments);
  if (!request.ok()) return request.status();
  const uint32_t count = std::max(request->games(), 1U);
  std::optional<Progress> progress;
  if (!arguments.show) progress.emplace("playing");
  GameScreen screen(arguments.speed);
  std::string replay;
  std::vector<v1::GameResult> games;
  absl::Status own;
  const absl::Status status =
      PursuitClient(client).PlayGames(*request, [&](const v1::PlayGamesResponse& news) {
        for (const v1::GameFrame& frame : news.frames()) {
          if (arguments.show) own.Update(screen.Show(frame));
          if (!arguments.replay.empty()) AppendToReplay(frame, replay);
        }
        if (replay.size() > kLargestReplay)
          own.Update(
              absl::ResourceExhaustedError("the replay would pass 256 MiB; play fewer --games"));
        if (news.has_result()) games.push_back(news.result());
        if (progress) progress->Set(absl::StrFormat("played %d of %d games", games.size(), count));
        return own.ok();
      });
  own.Update(status);
  if (own.ok() && games.size() != count)
    own = absl::DataLossError("the server ended the games early");
  if (!own.ok()) return own;
  Report report = GamesReport(games);
  if (!arguments.replay.empty()) own = formats::WriteFile(arguments.replay, replay);
  if (!own.ok()) {  // The scores may have taken long, so they are still printed.
    Complain(own.message());
    report.exit_code = ExitCode::kError;
  }
  return report;
}

absl::StatusOr<Report> RunPursuitReplay(const Client& /*client*/,
                                        const ScreenArguments& arguments) {
  const absl::StatusOr<std::string> text = formats::ReadFile(arguments.replay);
  if (!text.ok()) return text.status();
  GameScreen screen(arguments.speed);
  std::vector<v1::GameResult> games;
  const absl::Status status = ParseReplay(arguments.replay, *text, [&](const v1::GameFrame& frame) {
    if (frame.has_result()) games.push_back(frame.result());
    return arguments.json ? absl::OkStatus() : screen.Show(frame);
  });
  if (!status.ok()) return status;
  if (games.empty())
    return formats::ErrorIn(arguments.replay, "it ends before its first game does");
  return GamesReport(games);
}

void AddSpeedOfShow(const Command& command, ScreenArguments& arguments) {
  AddBounded<double>(command, "--speed", "Show this many times 25 ticks a second", 0.01, 1e6,
                     Into(arguments.speed))
      .Default("1");
  command.NoteJson(arguments.json);
}

void AddPursuitPlay(const Command& pursuit) {
  const Command command = pursuit.AddCommand(
      "play", "Play games in the arena, and print the target's mean score",
      {"keiro pursuit play --chasers rules --games 100 --seed 1", "keiro pursuit play --show",
       "keiro pursuit play --hunt --games 5 --rollouts 100"});
  auto& arguments = command.Bind(RunPursuitPlay);
  v1::GameSetup& setup = *arguments.request.mutable_setup();
  AddTactics(command, *setup.mutable_tactics());
  AddChoice<v1::Player>(command, "--target", "Who plays the target; lookahead unless given",
                        [&](v1::Player player) { setup.set_target(player); });
  AddField(command, "--games", "How many, each with the next seed", 1, 1e5, arguments.request,
           &v1::PlayGamesRequest::set_games)
      .Default("1");
  AddField(command, "--count", "How many chasers", 1, 16, setup, &v1::GameSetup::set_chasers)
      .Default("4");
  AddField(command, "--ticks", "The most that a game lasts; 24000, or 1000 in a hunt", 1, 24'000,
           setup, &v1::GameSetup::set_ticks);
  const Option mazes =
      command.AddText("--mazes", "PATH", "The folder of the contest's four mazes, or one such file",
                      Into(arguments.mazes));
  command.AddFlag("--hunt", "Count catches in rooms, with no pills",
                  [&] { setup.set_kind(v1::GAME_KIND_HUNT); });
  command
      .AddText("--map", "NAME", "Hunt on a loaded map",
               [&](const std::string& name) {
                 setup.set_kind(v1::GAME_KIND_HUNT);
                 setup.set_map(name);
               })
      .Excludes(mazes);
  command.AddFlag("--show", "Draw the games as they are played", arguments.show);
  command.AddText("--replay", "FILE", "Save them, for `keiro pursuit replay`",
                  Into(arguments.replay));
  AddSpeedOfShow(command, arguments);
}

}  // namespace

void AddArenaCommands(const Command& pursuit) {
  AddPursuitPlay(pursuit);
  const Command replay = pursuit.AddCommand("replay", "Draw saved games. It needs no server",
                                            {"keiro pursuit replay game.jsonl --speed 4"});
  auto& arguments = replay.Bind(RunPursuitReplay);
  replay.AddText("FILE", "", "From `keiro pursuit play --replay`", Into(arguments.replay))
      .Required();
  AddSpeedOfShow(replay, arguments);
}

}  // namespace keiro::cli
