#include "client/cli/command_line.h"

#include <memory>
#include <optional>

#include "CLI/CLI.hpp"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments.h"
#include "client/cli/enum_names.h"
#include "client/cli/health_command.h"
#include "client/cli/map_commands.h"
#include "client/cli/path_command.h"
#include "client/cli/scen_command.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

constexpr const char* kCellForm = "X,Y";
constexpr const char* kAreaForm = "X,Y[+WxH]";

// Makes `command` run with the returned arguments, which its options fill in.
template <typename Arguments>
Arguments& Bind(CLI::App& command, Invocation& invocation) {
  const auto arguments = std::make_shared<Arguments>();
  command.preparse_callback([arguments, &invocation](size_t /*words_left*/) {
    invocation.run = [arguments](const Client& client) { return Run(client, *arguments); };
  });
  return *arguments;
}

// Adds an option whose text `parse` turns into a value for `use`. `form` describes that text.
template <typename Parse, typename Use>
CLI::Option* AddParsed(CLI::App& command, const std::string& name, const std::string& form,
                       const std::string& help, Parse parse, Use use) {
  const auto take = [=](const std::string& text) {
    const auto value = parse(text);
    if (!value) {
      throw CLI::ValidationError(name, "expected " + form + ", not " + formats::Quote(text));
    }
    use(*value);
  };
  return command.add_option_function<std::string>(name, take, help)->type_name(form);
}

template <typename Enum, typename Use>
void AddChoice(CLI::App& command, const std::string& name, const std::string& help, Use use) {
  const auto parse = [](const std::string& text) -> std::optional<Enum> {
    for (const Enum value : Choices<Enum>()) {
      if (absl::EqualsIgnoreCase(text, Keyword(value))) return value;
    }
    return std::nullopt;
  };
  const auto append = [](std::string* form, Enum value) { *form += Keyword(value); };
  AddParsed(command, name, absl::StrJoin(Choices<Enum>(), "|", append), help, parse, use);
}

void AddName(CLI::App& command, std::string& name) {
  command.add_option("NAME", name, "The map's name")->required();
}

void AddWait(CLI::App& command, bool& wait) {
  command.add_flag("--wait", wait, "Wait until every index is built");
}

void AddRules(CLI::App& command, v1::Profile& profile) {
  command
      .add_option_function<uint32_t>(
          "--moves", [&](uint32_t moves) { profile.set_moves(moves); },
          "Straight steps only, or diagonal ones too")
      ->check(CLI::IsMember({4, 8}));
  AddChoice<v1::Corners>(command, "--corners", "When a diagonal step may pass a blocked cell",
                         [&](v1::Corners corners) { profile.set_corners(corners); });
  AddParsed(command, "--terrain", "CHAR=WEIGHT|blocked", "What a terrain costs; repeatable",
            ParseTerrainRule, [&](const v1::TerrainRule& rule) { *profile.add_terrains() = rule; })
      ->trigger_on_parse();
}

void AddSearchOptions(CLI::App& command, v1::PathOptions& options) {
  AddRules(command, *options.mutable_profile());
  AddChoice<v1::Algorithm>(command, "--algorithm", "The search to use; it never changes the cost",
                           [&](v1::Algorithm algorithm) { options.set_algorithm(algorithm); });
}

CLI::App& AddCommand(CLI::App& parent, const std::string& name, const std::string& help,
                     const std::vector<std::string>& examples) {
  return *parent.add_subcommand(name, help)
              ->footer("Examples:\n  " + absl::StrJoin(examples, "\n  "));
}

void AddMapLoad(CLI::App& map, Invocation& invocation) {
  CLI::App& command =
      AddCommand(map, "load", "Create a map from a file",
                 {"keiro map load town town.map",
                  "keiro map load fen fen.txt --moves 4 --terrain '~=2.5' --replace"});
  auto& arguments = Bind<LoadArguments>(command, invocation);
  AddName(command, arguments.name);
  command.add_option("FILE", arguments.file, "A Moving AI map, or plain rows")->required();
  AddRules(command, arguments.options.profile);
  command.add_flag("--replace", arguments.options.replace,
                   "Replace a map that was loaded with other terrain or rules");
  AddWait(command, arguments.wait);
}

void AddMapEdit(CLI::App& map, Invocation& invocation) {
  CLI::App& command =
      AddCommand(map, "edit", "Apply changes in the order given, as one atomic edit",
                 {"keiro map edit town --block 4,0+1x5 --open 4,2",
                  "keiro map edit town --obstacle inn=10,4+3x2 --set 2,2=T"});
  auto& arguments = Bind<EditArguments>(command, invocation);
  AddName(command, arguments.name);
  const auto add = [&](const v1::Change& change) { arguments.changes.push_back(change); };
  for (CLI::Option* option : {
           AddParsed(command, "--block", kAreaForm, "Block cells", ParseArea,
                     [add](Rectangle area) { add(Block(area)); }),
           AddParsed(command, "--open", kAreaForm, "Unblock cells, and clear blocked terrain",
                     ParseArea, [add](Rectangle area) { add(Open(area)); }),
           AddParsed(command, "--set", absl::StrCat(kAreaForm, "=CHAR"), "Repaint the terrain",
                     ParseSetTerrain, add),
           AddParsed(command, "--obstacle", absl::StrCat("ID=", kAreaForm),
                     "Add or move an obstacle", ParsePutObstacle, add),
           command
               .add_option_function<std::string>(
                   "--remove-obstacle", [add](const std::string& id) { add(RemoveObstacle(id)); },
                   "Remove an obstacle")
               ->type_name("ID"),
       }) {
    option->trigger_on_parse();  // Each use is taken as it is read, which keeps their order.
  }
  AddParsed(command, "--if-version", "NUMBER", "Fail unless the map is at this version",
            ParseVersion, [&](uint64_t version) { arguments.if_version = version; });
}

void AddMapList(CLI::App& map, Invocation& invocation) {
  Bind<ListArguments>(AddCommand(map, "list", "List the maps", {"keiro map list"}), invocation);
}

void AddMapShow(CLI::App& map, Invocation& invocation) {
  CLI::App& command = AddCommand(map, "show", "Describe a map", {"keiro map show town --json"});
  auto& arguments = Bind<ShowArguments>(command, invocation);
  AddName(command, arguments.name);
  AddWait(command, arguments.wait);
}

void AddMapExport(CLI::App& map, Invocation& invocation) {
  CLI::App& command = AddCommand(map, "export", "Write a map to a file, with obstacles as walls",
                                 {"keiro map export town town.txt"});
  auto& arguments = Bind<ExportArguments>(command, invocation);
  AddName(command, arguments.name);
  command.add_option("FILE", arguments.file, ".txt for plain rows, .map for Moving AI")->required();
}

void AddMapDelete(CLI::App& map, Invocation& invocation) {
  CLI::App& command = AddCommand(map, "delete", "Delete a map", {"keiro map delete town"});
  AddName(command, Bind<DeleteArguments>(command, invocation).name);
}

void AddMap(CLI::App& app, Invocation& invocation) {
  CLI::App& map = *app.add_subcommand("map", "Load, edit, list, show, export or delete maps");
  map.require_subcommand(1);
  AddMapLoad(map, invocation);
  AddMapEdit(map, invocation);
  AddMapList(map, invocation);
  AddMapShow(map, invocation);
  AddMapExport(map, invocation);
  AddMapDelete(map, invocation);
}

void AddPath(CLI::App& app, Invocation& invocation) {
  CLI::App& command =
      AddCommand(app, "path", "Find a shortest path, and draw it if the map fits",
                 {"keiro path town 1,1 7,3", "keiro path town 1,1 7,3 --moves 4 --json"});
  auto& arguments = Bind<PathArguments>(command, invocation);
  AddName(command, arguments.map);
  AddParsed(command, "START", kCellForm, "Where the path begins", ParseCell, [&](Cell cell) {
    arguments.query.start = cell;
  })->required();
  AddParsed(command, "GOAL", kCellForm, "Where it ends", ParseCell, [&](Cell cell) {
    arguments.query.goal = cell;
  })->required();
  AddSearchOptions(command, arguments.options);
  AddChoice<v1::Detail>(command, "--detail", "How much of the path to print",
                        [&](v1::Detail detail) { arguments.options.set_detail(detail); });
  command.final_callback([&] { arguments.draw = !invocation.json; });
}

void AddScen(CLI::App& app, Invocation& invocation) {
  CLI::App& command = AddCommand(app, "scen", "Run a Moving AI scenario and check every cost",
                                 {"keiro scen arena arena.map.scen --algorithm jps"});
  auto& arguments = Bind<ScenArguments>(command, invocation);
  AddName(command, arguments.map);
  command.add_option("FILE", arguments.file, "The scenario")->required();
  AddSearchOptions(command, arguments.options);
}

void AddHealth(CLI::App& app, Invocation& invocation) {
  Bind<HealthArguments>(
      AddCommand(app, "health", "Check that the server is serving", {"keiro health"}), invocation);
}

}  // namespace

std::variant<Invocation, ExitCode> ParseCommandLine(int argc, const char* const* argv) {
  Invocation invocation;
  CLI::App app("Exact shortest paths on grids that keep changing.", "keiro");
  app.footer(
      "Examples:\n"
      "  keiro map load town town.map\n"
      "  keiro path town 1,1 7,3\n"
      "  keiro map edit town --block 4,2\n\n"
      "Exit status: 0 for success, 1 for an answer of \"no\", 2 for an error.");
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return absl::StrCat("keiro: ", error.what(), "; see --help\n");
  });
  app.set_version_flag("--version", "keiro " KEIRO_VERSION);
  app.add_option("--server", invocation.server, "The server's address")
      ->type_name("HOST:PORT|unix:PATH")
      ->check([](const std::string& address) { return address.empty() ? "it is empty" : ""; })
      ->envname("KEIRO_SERVER")
      ->capture_default_str();
  app.add_flag("--json", invocation.json, "Print one JSON object");
  app.fallthrough();  // Those two may also follow a subcommand.
  app.require_subcommand(1);
  AddMap(app, invocation);
  AddPath(app, invocation);
  AddScen(app, invocation);
  AddHealth(app, invocation);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kSuccess : ExitCode::kError;
  }
  return invocation;
}

}  // namespace keiro::cli
