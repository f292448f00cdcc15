#include "client/cli/command_line.h"

#include <cmath>
#include <memory>
#include <optional>
#include <type_traits>

#include "CLI/CLI.hpp"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments.h"
#include "client/cli/enum_names.h"
#include "client/cli/health_command.h"
#include "client/cli/load_command.h"
#include "client/cli/map_commands.h"
#include "client/cli/path_command.h"
#include "client/cli/scen_command.h"
#include "client/cli/session_commands.h"
#include "client/cli/watch_command.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

constexpr const char* kCellForm = "X,Y";
constexpr const char* kAreaForm = "X,Y[+WxH]";
constexpr const char* kSessionForm = "GROUP[:ENTITY]";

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
    if (!value) throw CLI::ValidationError("expected " + form + ", not " + formats::Quote(text));
    use(*value);
  };
  return command.add_option(name, CLI::callback_t(), help)->each(take)->type_name(form);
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

template <typename Number, typename Target>
void AddWhole(CLI::App& command, const std::string& name, const std::string& help, Target& target) {
  AddParsed(command, name, "NUMBER", help, ParseWhole<Number>,
            [&](Number value) { target = value; });
}

// Adds a number from `least` to `most`. Its default is what `target` holds.
template <typename Number>
CLI::Option* AddBounded(CLI::App& command, const std::string& name, const std::string& help,
                        double least, double most, Number& target) {
  const auto parse = [=](const std::string& text) -> std::optional<Number> {
    double value = 0;
    const bool fits = absl::SimpleAtod(text, &value) && value >= least && value <= most;
    if (!fits || (std::is_integral_v<Number> && value != std::floor(value))) return std::nullopt;
    return static_cast<Number>(value);
  };
  return AddParsed(command, name, absl::StrFormat("%.10g..%.10g", least, most), help, parse,
                   [&](Number value) { target = value; })
      ->default_str(absl::StrCat(target));
}

template <typename Target>
CLI::Option* AddCell(CLI::App& command, const std::string& name, const std::string& help,
                     Target& target) {
  return AddParsed(command, name, kCellForm, help, ParseCell, [&](Cell cell) { target = cell; });
}

void AddEnds(CLI::App& command, Query& query) {
  AddCell(command, "START", "Where the path begins", query.start)->required();
  AddCell(command, "GOAL", "Where it ends", query.goal)->required();
}

void AddSessionId(CLI::App& command, SessionId& target) {
  AddParsed(command, "ID", kSessionForm, "The id from `session open`, or a game's own",
            ParseSessionId, [&](const SessionId& id) { target = id; })
      ->required();
}

void DrawUnlessJson(CLI::App& command, const Invocation& invocation, bool& draw) {
  command.final_callback([&] { draw = !invocation.json; });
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

void AddAlgorithm(CLI::App& command, v1::PathOptions& options) {
  AddChoice<v1::Algorithm>(command, "--algorithm", "The search to use; it never changes the cost",
                           [&](v1::Algorithm algorithm) { options.set_algorithm(algorithm); });
}

void AddSearchOptions(CLI::App& command, v1::PathOptions& options) {
  AddRules(command, *options.mutable_profile());
  AddAlgorithm(command, options);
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
  AddWhole<uint64_t>(command, "--if-version", "Fail unless the map is at this version",
                     arguments.if_version);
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
  AddEnds(command, arguments.query);
  AddSearchOptions(command, arguments.options);
  AddChoice<v1::Detail>(command, "--detail", "How much of the path to print",
                        [&](v1::Detail detail) { arguments.options.set_detail(detail); });
  DrawUnlessJson(command, invocation, arguments.draw);
}

void AddScen(CLI::App& app, Invocation& invocation) {
  CLI::App& command = AddCommand(app, "scen", "Run a Moving AI scenario and check every cost",
                                 {"keiro scen arena arena.map.scen --algorithm jps"});
  auto& arguments = Bind<ScenArguments>(command, invocation);
  AddName(command, arguments.map);
  command.add_option("FILE", arguments.file, "The scenario")->required();
  AddSearchOptions(command, arguments.options);
}

void AddSessionOpen(CLI::App& session, Invocation& invocation) {
  CLI::App& command = AddCommand(session, "open", "Open a session, and print its id",
                                 {"keiro session open town 1,1 7,3 --moves 4"});
  auto& arguments = Bind<SessionOpenArguments>(command, invocation);
  AddName(command, arguments.map);
  AddEnds(command, arguments.query);
  AddRules(command, arguments.options.profile);
  AddWhole<uint32_t>(command, "--idle-seconds",
                     "Expire after this long unused and unwatched; 300 by default",
                     arguments.options.idle_seconds);
  DrawUnlessJson(command, invocation, arguments.draw);
}

void AddSessionShow(CLI::App& session, Invocation& invocation) {
  CLI::App& command =
      AddCommand(session, "show", "Describe a session, and draw its set if the map fits",
                 {"keiro session show $id --choke-points --alternatives 3"});
  auto& arguments = Bind<SessionShowArguments>(command, invocation);
  AddSessionId(command, arguments.id);
  command.add_flag("--cells", arguments.options.cells, "List the cells on any shortest path");
  command.add_flag("--choke-points", arguments.options.choke_points, "List the cells on every one");
  AddWhole<uint32_t>(command, "--alternatives", "List up to this many different ones",
                     arguments.options.alternatives);
  DrawUnlessJson(command, invocation, arguments.draw);
}

void AddSessionMove(CLI::App& session, Invocation& invocation) {
  CLI::App& command = AddCommand(session, "move", "Move a session's start, its goal or both",
                                 {"keiro session move $id --start 2,1"});
  auto& arguments = Bind<SessionMoveArguments>(command, invocation);
  AddSessionId(command, arguments.id);
  AddCell(command, "--start", "Where the unit now is", arguments.start);
  AddCell(command, "--goal", "Where it is now going", arguments.goal);
  DrawUnlessJson(command, invocation, arguments.draw);
}

void AddSessionWatch(CLI::App& session, Invocation& invocation) {
  CLI::App& command =
      AddCommand(session, "watch", "Print sessions, and then a line for each change",
                 {"keiro session watch $id $other --json"});
  auto& arguments = Bind<WatchArguments>(command, invocation);
  AddParsed(command, "ID", kSessionForm, "Sessions, or whole groups", ParseSessionId,
            [&](const SessionId& id) { arguments.ids.push_back(id); })
      ->required()
      ->expected(1, -1)
      ->allow_extra_args();
  command.final_callback([&] { arguments.json = invocation.json; });
}

void AddSessionClose(CLI::App& session, Invocation& invocation) {
  CLI::App& command = AddCommand(session, "close", "Close a session, or a whole group",
                                 {"keiro session close $id"});
  AddSessionId(command, Bind<SessionCloseArguments>(command, invocation).id);
}

void AddSession(CLI::App& app, Invocation& invocation) {
  CLI::App& session = *app.add_subcommand(
      "session", "Keep a path shortest while the map changes and its ends move");
  session.require_subcommand(1);
  AddSessionOpen(session, invocation);
  AddSessionShow(session, invocation);
  AddSessionMove(session, invocation);
  AddSessionWatch(session, invocation);
  AddSessionClose(session, invocation);
}

void AddLoadTest(CLI::App& app, Invocation& invocation) {
  CLI::App& command = AddCommand(
      app, "load", "Put the server under load, on a private map, and check its answers",
      {"keiro load --seconds 10", "keiro load --map town --rate 2000 --mix unary=9,edit=1"});
  auto& arguments = Bind<LoadTestArguments>(command, invocation);
  load::Options& options = arguments.options;
  AddBounded(command, "--seconds", "How long to send for", 0.001, 86400, options.seconds);
  AddBounded(command, "--rate", "Requests a second, or 0 for full speed", 0, 1e6, options.rate);
  AddParsed(command, "--mix", "unary|batch|stream|session|edit=WEIGHT,...",
            "Each kind's share of the requests", load::ParseMix,
            [&](const load::Mix& mix) { options.mix = mix; });
  AddBounded(command, "--clients", "Threads, each with its own connection", 1, 256,
             options.clients);
  AddBounded(command, "--batch-size", "Queries in a batch", 1, 65536, options.batch_size);
  AddBounded(command, "--sessions", "Units in each client's group", 1, 1e5, options.sessions);
  AddBounded(command, "--range", "How far a goal may be from its start, or 0 for anywhere", 0,
             65535, options.range);
  AddWhole<uint64_t>(command, "--seed", "Decides the map, the trips and the doors", options.seed);
  CLI::Option* size =
      AddBounded(command, "--map-size", "The side of the generated map", 1, 8192, arguments.size);
  CLI::Option* file =
      command.add_option("--file", arguments.file, "Use the map in this file")->excludes(size);
  command.add_option("--map", arguments.map, "Use a copy of this map")->excludes(size, file);
  AddRules(command, arguments.rules);
  AddAlgorithm(command, options.search);
  command.add_flag("--no-wait", options.skip_wait, "Begin before the indexes are built");
  AddBounded(command, "--timeout",
             "Seconds that a request may wait to be sent, and then to be answered", 0.001, 600,
             options.timeout_seconds);
  AddBounded(command, "--check", "How many answers of each kind to check", 0, 1e4,
             options.sample_size);
}

void AddHealth(CLI::App& app, Invocation& invocation) {
  Bind<HealthArguments>(
      AddCommand(app, "health", "Check that the server is serving", {"keiro health"}), invocation);
}

std::string FailureMessage(const CLI::App* app, const CLI::Error& error) {
  // Of a mistyped word, CLI11 would only say that what it should have been is missing.
  const std::vector<std::string> unknown = app->remaining(/*recurse=*/true);
  const bool mistyped = error.get_name() == "RequiredError" && !unknown.empty();
  return absl::StrCat(
      "keiro: ",
      mistyped ? "unknown command or option " + formats::Quote(unknown.front()) : error.what(),
      "; see --help\n");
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
  app.failure_message(FailureMessage);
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
  AddSession(app, invocation);
  AddLoadTest(app, invocation);
  AddHealth(app, invocation);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kSuccess : ExitCode::kError;
  }
  return invocation;
}

}  // namespace keiro::cli
