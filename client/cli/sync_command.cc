// `keiro map sync`
#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/options.h"
#include "client/cli/progress.h"
#include "client/cli/sync_plan.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

// Polling also sees the changes in shared folders and containers' mounts, which send no events.
constexpr absl::Duration kPollPeriod = absl::Milliseconds(250);

struct SyncArguments {
  std::string folder;
  MapSource defaults;
  bool watch = false;
  bool json = false;
};

// Brings the server up to date with a folder, one map at a time. A map is replaced only by files
// that were read whole and without fault, so a failure leaves it as it was.
class Syncer {
 public:
  Syncer(const Client& client, const SyncArguments& arguments)
      : client_(client),
        watching_(arguments.watch),
        planner_(arguments.folder, arguments.defaults) {}

  // Calls `tell` for each map that it tries: at first all, and later those with a change.
  absl::Status Pass(const std::function<void(const Report&)>& tell) {
    const absl::StatusOr<std::vector<PlannedMap>> plan = planner_.Plan();
    if (!plan.ok()) return plan.status();
    const absl::StatusOr<std::vector<v1::Map>> maps = client_.ListMaps();
    if (!maps.ok()) return maps.status();
    std::set<std::string> served;
    for (const v1::Map& map : *maps) served.insert(map.name());

    std::map<Key, Attempt> attempts;
    for (const PlannedMap& map : *plan) {
      const Key key = {map.line, map.source.name, map.source.files, !map.fault.ok()};
      const auto last = attempts_.find(key);
      const bool current = last != attempts_.end() && last->second.final &&
                           last->second.read == last->second.read.Restamped() &&
                           (!last->second.status.ok() || served.contains(map.source.name));
      if (current) {
        attempts[key] = last->second;
        continue;
      }
      Attempt& attempt = attempts[key];
      const absl::StatusOr<v1::CreateMapResponse> created = Load(map, attempt);
      attempt.status = created.status();
      const bool told = !created.ok() && last != attempts_.end() && !last->second.final &&
                        last->second.status == attempt.status;
      if (!told && !attempt.quiet) tell(Describe(map.source, attempt, created));
    }
    attempts_ = std::move(attempts);
    return absl::OkStatus();
  }

 private:
  // All that a map's content depends on, but for its files' own.
  using Key = std::tuple<std::string, std::string, std::vector<std::string>, bool>;

  struct Attempt {
    formats::Sources read;
    absl::Status status;
    bool quiet = false;     // The file is not a map, or the next pass will find it saved.
    bool final = true;      // Another would end the same way, unless a file changes.
    int64_t obstacles = 0;  // Of the map, just before.
    int64_t links = 0;
  };

  absl::StatusOr<v1::CreateMapResponse> Load(const PlannedMap& map, Attempt& attempt) const {
    if (!map.fault.ok()) return map.fault;
    const Progress progress("Loading " + map.source.name);
    absl::StatusOr<formats::MapFile> file = ReadSource(map.source, attempt.read);
    if (!AwaitStill(attempt.read)) {
      attempt.final = false;
      attempt.quiet = watching_;
      return formats::ErrorIn(map.source.files.front(), "it is still being written");
    }
    attempt.quiet = map.tentative && absl::IsFailedPrecondition(file.status());
    if (!file.ok()) return file.status();
    if (const absl::StatusOr<v1::Map> before = client_.GetMap(map.source.name); before.ok()) {
      attempt.obstacles = before->obstacles();
      attempt.links = before->links();
    }
    auto created = SendMap(client_, map.source, *std::move(file));
    attempt.final = created.ok() || absl::IsInvalidArgument(created.status());
    return created;
  }

  static void NoteDropped(const Attempt& attempt, const v1::Map& after, Report& report) {
    const int64_t obstacles = std::max<int64_t>(attempt.obstacles - after.obstacles(), 0);
    const int64_t links = std::max<int64_t>(attempt.links - after.links(), 0);
    report.json["dropped_obstacles"] = obstacles;
    report.json["dropped_links"] = links;
    if (obstacles + links == 0) return;
    absl::StrAppendFormat(&report.text, "  dropped %d obstacle%s and %d link%s\n", obstacles,
                          obstacles == 1 ? "" : "s", links, links == 1 ? "" : "s");
  }

  static Report Describe(const MapSource& source, const Attempt& attempt,
                         const absl::StatusOr<v1::CreateMapResponse>& created) {
    if (!created.ok()) {
      const std::string cause(created.status().message());
      Complain(cause);
      return {
          {{"name", source.name}, {"status", "failed"}, {"error", cause}}, "", ExitCode::kError};
    }
    Report report = MapReport(created->map());
    const char* status = created->unchanged() ? "unchanged" : "loaded";
    report.json["status"] = status;
    report.text.insert(report.text.size() - 1, absl::StrCat(", ", status));
    if (!created->unchanged()) NoteDropped(attempt, created->map(), report);
    return report;
  }

  const Client& client_;
  bool watching_;
  SyncPlanner planner_;
  std::map<Key, Attempt> attempts_;
};

absl::StatusOr<Report> SyncOnce(Syncer& syncer, const SyncArguments& arguments) {
  Json maps = Json::array();
  int failed = 0;
  absl::Status printed;
  const absl::Status status = syncer.Pass([&](const Report& report) {
    maps.push_back(report.json);
    if (report.exit_code != ExitCode::kSuccess) ++failed;
    if (!arguments.json) printed.Update(Print(report, false));
  });
  if (!status.ok() || !printed.ok()) return status.ok() ? printed : status;
  if (maps.empty()) {
    return formats::ErrorIn(arguments.folder, absl::StrCat("the folder has no map files, or its ",
                                                           kMapListFile, " names none"));
  }
  return Report{{{"maps", maps}, {"failed", failed}},
                absl::StrCat(maps.size() - failed, " in sync, ", failed, " failed\n"),
                failed == 0 ? ExitCode::kSuccess : ExitCode::kError};
}

// Only a first pass that fails as a whole ends it: later the folder or the server may come back.
absl::Status KeepInSync(Syncer& syncer, bool json) {
  ExitOnInterrupt();
  absl::Status printed;
  const auto print = [&](const Report& report) { printed.Update(Print(report, json)); };
  absl::Status last = syncer.Pass(print);
  if (!last.ok()) return last;
  while (printed.ok()) {
    absl::SleepFor(kPollPeriod);
    const absl::Status status = syncer.Pass(print);
    if (!status.ok() && status.code() != last.code()) Complain(status.message());
    last = status;
  }
  return printed;
}

absl::StatusOr<Report> RunSync(const Client& client, const SyncArguments& arguments) {
  Syncer syncer(client, arguments);
  if (arguments.watch) return KeepInSync(syncer, arguments.json);
  return SyncOnce(syncer, arguments);
}

}  // namespace

void AddSyncCommand(const Command& map) {
  const Command command = map.AddCommand(
      "sync",
      absl::StrCat("Load a folder's maps that have changed, keeping their obstacles. Its file ",
                   kMapListFile, " may list them, each as for `map load`"),
      {"keiro map sync levels", "keiro map sync levels --wall property:collides --watch"});
  auto& arguments = command.Bind(RunSync);
  arguments.defaults.options = {.replace = true, .keep_obstacles = true};
  command.AddText("DIR", "PATH", "The folder", Into(arguments.folder)).Required();
  command.AddFlag("--watch", "Go on, and load each file again when it is saved", arguments.watch);
  AddSourceFlags(command, arguments.defaults);
  command.NoteJson(arguments.json);
}

}  // namespace keiro::cli
