// `keiro map load`
#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/map_source.h"
#include "client/cli/options.h"

namespace keiro::cli {
namespace {

struct LoadArguments {
  MapSource source;
  bool wait = false;
};

absl::StatusOr<Report> RunLoad(const Client& client, const LoadArguments& arguments) {
  const auto created = LoadMap(client, arguments.source);
  if (!created.ok()) return created.status();
  const absl::StatusOr<v1::Map> map =
      arguments.wait ? AwaitIndexes(client, arguments.source.name) : created->map();
  if (!map.ok()) return map.status();

  Report report = MapReport(*map);
  report.json["unchanged"] = created->unchanged();
  if (created->unchanged()) {
    report.text += "unchanged: already loaded from this terrain and these rules; edits are kept\n";
  }
  NoteRepeated(created->repeated(), report);
  return report;
}

}  // namespace

void AddMapLoadCommand(const Command& map) {
  const Command command =
      map.AddCommand("load", "Create a map from a file, or from one file a floor",
                     {"keiro map load town town.map",
                      "keiro map load fen fen.txt --moves 4 --terrain '~=2.5' --replace",
                      "keiro map load town town.tmx --wall property:collides --weight layer:Mud=3",
                      "keiro map load mine game.ldtk --level Mine --layer Collisions --wall 1",
                      "keiro map load isle isle.png --wall dark --cell-size 0.5",
                      "keiro map load hills hills.csv --wall 0 --weights-from value",
                      "keiro map load tower cellar.txt hall.txt roof.txt",
                      "keiro map load cave cave.3dmap --walking 2,1,3"});
  auto& arguments = command.Bind(RunLoad);
  CreateOptions& options = arguments.source.options;
  AddSourceFiles(command, arguments.source);
  command.AddFlag("--replace", "Replace a map that was loaded with other terrain or rules",
                  options.replace);
  command.AddFlag("--keep-obstacles", "As --replace, keeping obstacles, links and named profiles",
                  [&] { options.replace = options.keep_obstacles = true; });
  AddEphemeral(command, options.ephemeral);
  AddRequestId(command, options.request_id);
  AddWait(command, arguments.wait);
  AddSourceFlags(command, arguments.source);
}

}  // namespace keiro::cli
