// `keiro map edit` and `try-edit`
#include <optional>

#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/options.h"
#include "client/cli/path_report.h"

namespace keiro::cli {
namespace {

struct EditArguments {
  std::string name;
  v1::Profile profile;
  std::vector<v1::Change> changes;
  EditOptions options;
  std::vector<std::string> connections;  // As they were typed.
  v1::Detail detail = v1::DETAIL_WAYPOINTS;
};

// The rules come first, so that the other changes can use a terrain or a profile that they add.
absl::StatusOr<std::vector<v1::Change>> AllChanges(const EditArguments& arguments) {
  std::vector<v1::Change> changes = arguments.changes;
  if (arguments.profile.ByteSizeLong() != 0)
    changes.insert(changes.begin(), SetProfile(arguments.profile));
  if (!changes.empty()) return changes;
  return absl::InvalidArgumentError(
      "nothing to change; add --block, --open, --set, --link or another change from --help");
}

absl::StatusOr<Report> RunEdit(const Client& client, const EditArguments& arguments) {
  const absl::StatusOr<std::vector<v1::Change>> changes = AllChanges(arguments);
  if (!changes.ok()) return changes.status();
  const auto edited = client.ApplyEdit(arguments.name, *changes, arguments.options);
  const std::optional<size_t> cut_off = ErrorCutOff(edited.status());
  if (!edited.ok() && !cut_off) return edited.status();
  const absl::StatusOr<v1::Map> map = cut_off ? client.GetMap(arguments.name) : edited->map();
  if (!map.ok()) return map.status();

  Report report = MapReport(*map);
  report.json["applied"] = !cut_off;
  NoteRepeated(edited.ok() && edited->repeated(), report);
  if (cut_off) {
    report.json["cut_off"] = *cut_off;
    absl::StrAppend(&report.text, "not applied: ", arguments.connections.at(*cut_off),
                    " would have no path\n");
    report.exit_code = ExitCode::kNo;
  }
  return report;
}

absl::StatusOr<Report> RunTryEdit(const Client& client, const EditArguments& arguments) {
  const absl::StatusOr<std::vector<v1::Change>> changes = AllChanges(arguments);
  if (!changes.ok()) return changes.status();
  const absl::StatusOr<v1::TryEditResponse> answer =
      client.TryEdit(arguments.name, *changes, arguments.options.keep_connected, arguments.detail);
  if (!answer.ok()) return answer.status();

  Report report = AnswerReport(answer->connected(), answer->connected() ? "connected" : "cut off",
                               answer->version());
  report.json["connected"] = answer->connected();
  for (int i = 0; i < answer->paths_size(); ++i) {
    const v1::Path& path = answer->paths(i);
    const std::string route = ToText(path.waypoints());
    report.json["paths"].push_back(PathReport(path, answer->version()).json);
    absl::StrAppend(&report.text, arguments.connections.at(i), " ", Verdict(path),
                    route.empty() ? "" : ": ", route, "\n");
  }
  return report;
}

void AddChanges(const Command& command, EditArguments& arguments) {
  const auto add = Onto(arguments.changes);
  const auto made_by = [add](auto make) { return [=](const auto& value) { add(make(value)); }; };
  const auto both_ways = [](v1::Change link) {
    link.mutable_put_link()->set_both_ways(true);
    return link;
  };
  constexpr const char* kLinkForm = "[ID=]CELL:CELL=COST[@PROFILE,...]";
  const Command changes = command.Section("Changes, applied in the order given, after the rules");
  for (Option option : {
           changes.AddParsed("--block", kAreaForm, "Block cells", ParseArea, made_by(Block)),
           changes.AddParsed("--open", kAreaForm, "Unblock cells, and clear blocked terrain",
                             ParseArea, made_by(Open)),
           changes.AddParsed("--set", "AREA=CHAR", "Repaint the terrain", ParseSetTerrain, add),
           changes.AddParsed("--obstacle", "ID=AREA", "Add or move an obstacle", ParsePutObstacle,
                             add),
           changes.AddText("--remove-obstacle", "ID", "Remove an obstacle",
                           made_by(RemoveObstacle)),
           changes.AddParsed("--link", kLinkForm,
                             "Add or replace a one-way link; its id defaults to CELL:CELL",
                             ParsePutLink, add),
           changes.AddParsed("--link-both-ways", kLinkForm, "The same, leading back too",
                             ParsePutLink, made_by(both_ways)),
           changes.AddText("--remove-link", "ID", "Remove a link", made_by(RemoveLink)),
           changes.AddText("--remove-profile", "NAME", "Remove a named profile",
                           made_by(RemoveProfile)),
       }) {
    option.Repeatable();
  }
  RulesSection(command).AddText("--profile", "NAME",
                                "The profile that the rules change or add, if not the default",
                                [&](const std::string& name) { arguments.profile.set_name(name); });
  AddRules(command, arguments.profile);
}

Option AddConnections(const Command& command, const std::string& help, EditArguments& arguments) {
  const auto parse = [&](const std::string& text) {
    arguments.connections.push_back(text);
    return ParseConnection(text);
  };
  return command
      .AddParsed("--keep-connected", "START:GOAL[:GOAL]...[@PROFILE]", help, parse,
                 Onto(arguments.options.keep_connected))
      .Repeatable();
}

void AddEdit(const Command& map) {
  const Command command =
      map.AddCommand("edit", "Change cells, links and profiles, as one atomic edit",
                     {"keiro map edit town --block 4,0+1x5 --open 4,2",
                      "keiro map edit town --obstacle inn=10,4+3x2 --set 2,2=m --terrain m=3",
                      "keiro map edit town --profile tank --size 3 --link ferry=1,1:9,1=20@tank",
                      "keiro map edit town --block 4,2 --keep-connected 0,0:8,0"});
  auto& arguments = command.Bind(RunEdit);
  AddName(command, arguments.name);
  AddWhole<uint64_t>(command, "--if-version", "Fail unless the map is at this version",
                     arguments.options.if_version);
  AddRequestId(command, arguments.options.request_id);
  AddConnections(command, "Apply it only if this trip keeps a path; repeatable", arguments);
  AddChanges(command, arguments);
}

void AddTryEdit(const Command& map) {
  const Command command =
      map.AddCommand("try-edit", "Find paths as if an edit had been made, and change nothing",
                     {"keiro map try-edit town --block 4,2 --keep-connected 0,0:8,0"});
  auto& arguments = command.Bind(RunTryEdit);
  AddName(command, arguments.name);
  AddConnections(command, "A trip to find; repeatable", arguments).Required();
  AddDetail(command, Into(arguments.detail));
  AddChanges(command, arguments);
}

}  // namespace

void AddEditCommands(const Command& map) {
  AddEdit(map);
  AddTryEdit(map);
}

}  // namespace keiro::cli
