// `keiro pursuit open`, `tick` and `close`
#include <string>
#include <vector>

#include "client/cli/commands.h"
#include "client/cli/pursuit_options.h"
#include "client/cli/pursuit_report.h"

namespace keiro::cli {
namespace {

struct PursuitTickArguments {
  std::string id;
  Cell target;
  std::vector<Chaser> chasers;
};

absl::StatusOr<Report> RunPursuitOpen(const Client& client, const v1::OpenPursuitRequest& request) {
  const absl::StatusOr<Pursuit> pursuit = PursuitClient(client).Open(request);
  if (!pursuit.ok()) return pursuit.status();
  return Report{{{"id", pursuit->id()}}, pursuit->id() + "\n"};
}

absl::StatusOr<Report> RunPursuitTick(const Client& client, const PursuitTickArguments& arguments) {
  absl::StatusOr<Pursuit> pursuit = PursuitClient(client).Attach(arguments.id);
  if (!pursuit.ok()) return pursuit.status();
  const absl::StatusOr<v1::TickPursuitResponse> orders =
      pursuit->Tick(arguments.target, arguments.chasers);
  if (!orders.ok()) return orders.status();
  return OrdersReport(*orders);
}

absl::StatusOr<Report> RunPursuitClose(const Client& client, const std::string& id) {
  const absl::StatusOr<Pursuit> pursuit = PursuitClient(client).Attach(id);
  if (!pursuit.ok()) return pursuit.status();
  if (absl::Status status = pursuit->Close(); !status.ok()) return status;
  return Report{{{"id", id}, {"ended", "closed"}}, "closed\n"};
}

void AddPursuitId(const Command& command, std::string& id) {
  command.AddText("ID", "", "From `keiro pursuit open`", Into(id)).Required();
}

void AddRulesOfGame(const Command& command, v1::PursuitRules& rules, v1::Pills& pills) {
  using Rules = v1::PursuitRules;
  AddField(command, "--count", "How many chasers", 1, 16, rules, &Rules::set_chasers).Default("4");
  AddBounded<double>(command, "--speed", "Steps a tick: of all chasers, or again for each", 0.01, 1,
                     [&](double speed) { rules.add_speeds(speed); })
      .Repeatable()
      .Default("1");
  AddBounded<double>(command, "--target-speed", "The same for the target", 0.01, 1,
                     [&](double speed) { rules.set_target_speed(speed); })
      .Default("1");
  command.AddFlag("--no-turning-back", "Chasers turn back only in a dead end",
                  [&] { rules.set_no_turning_back(true); });
  AddField(command, "--catch-distance", "In steps", 0, 16, rules, &Rules::set_catch_distance)
      .Default("1");
  command
      .AddParsed("--pill", kCellForm, "Where a pill lies", ParseCell,
                 [&](Cell cell) { Pack(cell, *pills.mutable_pills()); })
      .Repeatable();
  command
      .AddParsed("--power-pill", kCellForm, "Where a power pill lies", ParseCell,
                 [&](Cell cell) { Pack(cell, *pills.mutable_power_pills()); })
      .Repeatable();
  AddField(command, "--frightened-ticks", "How long a power pill lasts", 1, 1e4, rules,
           &Rules::set_frightened_ticks)
      .Default("200");
  AddBounded<double>(command, "--frightened-share", "Of its speed, that a frightened chaser keeps",
                     0.01, 1, [&](double share) { rules.set_frightened_share(share); })
      .Default("0.5");
  command.AddParsed("--home", kCellForm, "Where an eaten chaser comes back", ParseCell,
                    [&](Cell cell) { *rules.mutable_home() = ToProto(cell); });
  AddField(command, "--away-ticks", "After how long", 1, 1e4, rules, &Rules::set_away_ticks)
      .Default("40");
}

void AddPursuitOpen(const Command& pursuit) {
  const Command command = pursuit.AddCommand("open", "Open a pursuit on a map, and print its id",
                                             {"keiro pursuit open town --count 2 --millis 10"});
  auto& request = command.Bind(RunPursuitOpen);
  v1::Tactics& tactics = *request.mutable_tactics();
  AddName(command, *request.mutable_map());
  const Option rollouts = AddTactics(command, tactics);
  AddBounded<double>(command.Section("Search"), "--millis",
                     "A time for each tick, in place of rollouts", 1, 1000,
                     [&](double millis) { tactics.set_millis(millis); })
      .Excludes(rollouts);
  AddField(command, "--idle-seconds", "Expire after this long unused", 1, 86'400, request,
           &v1::OpenPursuitRequest::set_idle_seconds)
      .Default("300");
  AddRulesOfGame(command.Section("Game"), *request.mutable_rules(), *request.mutable_pills());
  AddProfile(command, *request.mutable_profile());
}

void AddPursuitTick(const Command& pursuit) {
  const Command command =
      pursuit.AddCommand("tick", "Say where everyone is, and print each chaser's next move",
                         {"keiro pursuit tick $id 4,1 1,1 7,3",
                          "keiro pursuit tick $id 4,1 2,1:from=1,1 7,3:frightened=80"});
  auto& arguments = command.Bind(RunPursuitTick);
  AddPursuitId(command, arguments.id);
  AddCell(command, "TARGET", "Where the target is", arguments.target);
  command
      .AddParsed("CHASER", "CELL[:from=CELL][:frightened=TICKS][:away=TICKS]",
                 "Every chaser, in order", ParseChaser, Onto(arguments.chasers))
      .List()
      .Required();
}

}  // namespace

void AddPursuitCommands(const Command& keiro) {
  const Command pursuit = keiro.AddGroup(
      "pursuit", "Steer a team of chasers, or play games against one",
      {"keiro pursuit play --chasers rules --games 100 --seed 1", "keiro pursuit open town"});
  AddArenaCommands(pursuit);
  AddPursuitOpen(pursuit);
  AddPursuitTick(pursuit);
  const Command close = pursuit.AddCommand("close", "Close a pursuit", {"keiro pursuit close $id"});
  AddPursuitId(close, close.Bind(RunPursuitClose));
}

}  // namespace keiro::cli
