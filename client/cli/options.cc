#include "client/cli/options.h"

#include <utility>

namespace keiro::cli {
namespace {

constexpr const char* kTermsTitle = "Terms";

}  // namespace

void AddName(const Command& command, std::string& name) {
  command.AddText("NAME", "TEXT", "The map's name", Into(name)).Required();
}

void AddCell(const Command& command, const std::string& name, const std::string& help, Cell& cell) {
  command.AddParsed(name, kCellForm, help, ParseCell, Into(cell)).Required();
}

void AddGoals(const Command& command, Goals& goals) {
  const auto add = [&goals](Rectangle area) { AddGoal(area, goals); };
  command.AddParsed("GOAL", kAreaForm, kGoalsHelp, ParseArea, add).Required().List();
}

void AddWait(const Command& command, bool& wait) {
  command.AddFlag("--wait", "Wait until every index is built", wait);
}

void AddEphemeral(const Command& command, bool& ephemeral) {
  command.AddFlag("--ephemeral", "For one match: a single server does not store it", ephemeral);
}

void AddRequestId(const Command& command, std::string& id) {
  command.AddText("--request-id", "ID", "Apply it once, however often it is run in ten minutes",
                  Into(id));
}

Command RulesSection(const Command& command) { return command.Section("Rules"); }

void AddGroundRules(const Command& command, v1::Profile& profile) {
  const Command rules = RulesSection(command);
  AddChoice<v1::Corners>(rules, "--corners", "When a diagonal step may pass a blocked cell",
                         [&](v1::Corners corners) { profile.set_corners(corners); });
  rules
      .AddParsed("--terrain", "CHAR=WEIGHT|blocked", "What a terrain costs; repeatable",
                 ParseTerrainRule,
                 [&](const v1::TerrainRule& rule) { *profile.add_terrains() = rule; })
      .Repeatable();
}

void AddMoves(const Command& command, v1::Profile& profile) {
  RulesSection(command).AddParsed(
      "--moves", "4|8|6|26", "Directions of a step: 4 or 8 on a floor, 6 or 26 flying",
      ParseOneOf<4, 8, 6, 26>, [&](uint32_t moves) { profile.set_moves(moves); });
}

void AddRules(const Command& command, v1::Profile& profile) {
  const Command rules = RulesSection(command);
  AddMoves(command, profile);
  AddGroundRules(command, profile);
  AddBounded<uint32_t>(rules, "--size", "The side of the square or cube that the unit covers", 1,
                       32, [&](uint32_t size) { profile.set_size(size); });
  rules.AddParsed("--walking", "HEIGHT,STEP_UP,DROP", "Walk among voxels, with ground and headroom",
                  ParseWalking,
                  [&](const v1::Walking& walking) { *profile.mutable_walking() = walking; });
}

void AddProfile(const Command& command, v1::Profile& profile) {
  RulesSection(command).AddText("--profile", "NAME",
                                "One of the map's profiles, which the other rules override",
                                [&](const std::string& name) { profile.set_name(name); });
  AddRules(command, profile);
}

void AddAvoid(const Command& command, std::function<void(Rectangle)> use) {
  command
      .AddParsed("--avoid", kAreaForm, "Keep off these cells; repeatable", ParseArea,
                 std::move(use))
      .Repeatable();
}

void AddFieldTerms(const Command& command, v1::Terms& terms) {
  const Command section = command.Section(kTermsTitle);
  section.AddParsed("--within", "DISTANCE", "End at most this far from a goal", ParseReal,
                    [&](double distance) { terms.set_within(distance); });
  section.AddFlag("--sight", "With --within: only in sight of the goal",
                  [&] { terms.set_sight(true); });
  section.AddText("--sight-profile", "NAME", "As --sight, stopped by what blocks this profile",
                  [&](const std::string& name) {
                    terms.set_sight(true);
                    terms.set_sight_profile(name);
                  });
  section.AddParsed("--flee", "DISTANCE", "End at least this far from every goal", ParseReal,
                    [&](double distance) { terms.set_flee(distance); });
  AddAvoid(section, [&](Rectangle area) { *terms.add_avoid() = ToProto(area); });
  section.AddParsed("--max-cost", "COST", "Give up on paths that cost more", ParseReal,
                    [&](double cost) { terms.set_max_cost(cost); });
}

void AddTerms(const Command& command, v1::Terms& terms) {
  AddFieldTerms(command, terms);
  const Command section = command.Section(kTermsTitle);
  section.AddParsed("--max-effort", "CELLS", "Give up after searching about this many cells",
                    ParseWhole<uint64_t>, [&](uint64_t cells) { terms.set_max_effort(cells); });
  section.AddFlag("--partial", "If no goal can be reached, get as near as possible",
                  [&] { terms.set_partial(true); });
  section.AddFlag("--snap-start", "If the start is blocked, begin at the nearest open cell",
                  [&] { terms.set_snap_start(true); });
  section.AddFlag("--smooth", "Skip waypoints by straight lines at any angle",
                  [&] { terms.set_smooth(true); });
  section.AddFlag("--repeatable", "Give the same waypoints on every server",
                  [&] { terms.set_repeatable(true); });
}

void AddVersion(const Command& command, std::function<void(uint64_t)> use) {
  command.AddParsed("--version", "NUMBER", "Answer on this recent version of the map",
                    ParseWhole<uint64_t>, std::move(use));
}

void AddAlgorithm(const Command& command, v1::PathOptions& options) {
  AddChoice<v1::Algorithm>(command, "--algorithm", "The search to use; it never changes the cost",
                           [&](v1::Algorithm algorithm) { options.set_algorithm(algorithm); });
}

void AddDetail(const Command& command, std::function<void(v1::Detail)> use) {
  AddChoice<v1::Detail>(command, "--detail", "How much of a path to print", std::move(use));
}

}  // namespace keiro::cli
