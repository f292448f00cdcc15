// `keiro map list`, `show`, `fork`, `renew` and `delete`
#include <utility>

#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/map_source.h"
#include "client/cli/options.h"

namespace keiro::cli {
namespace {

struct ShowArguments {
  std::string name;
  bool wait = false;
};

struct ForkArguments {
  std::string name;
  std::string new_name;
  ForkOptions options;
};

struct DeleteArguments {
  std::string name;
  DeleteOptions options;
};

absl::StatusOr<Report> RunList(const Client& client, const std::monostate& /*arguments*/) {
  const absl::StatusOr<std::vector<v1::Map>> maps = client.ListMaps();
  if (!maps.ok()) return maps.status();
  Report report{{{"maps", Json::array()}}, maps->empty() ? "no maps\n" : ""};
  for (const v1::Map& map : *maps) {
    const Report one = MapReport(map);
    report.json["maps"].push_back(one.json);
    report.text += one.text;
  }
  return report;
}

absl::StatusOr<Report> RunShow(const Client& client, const ShowArguments& arguments) {
  const absl::StatusOr<v1::Map> map =
      arguments.wait ? AwaitIndexes(client, arguments.name) : client.GetMap(arguments.name);
  if (!map.ok()) return map.status();
  absl::StatusOr<v1::ListLinksResponse> links =
      map->links() == 0 ? v1::ListLinksResponse()
                        : client.ListLinks(arguments.name, map->version());
  if (!links.ok()) return links.status();
  return FullMapReport(*map, *std::move(links));
}

absl::StatusOr<Report> RunFork(const Client& client, const ForkArguments& arguments) {
  const auto forked = client.ForkMap(arguments.name, arguments.new_name, arguments.options);
  if (!forked.ok()) return forked.status();
  Report report = MapReport(forked->map());
  NoteRepeated(forked->repeated(), report);
  return report;
}

absl::StatusOr<Report> RunRenew(const Client& client, const std::string& name) {
  const absl::StatusOr<v1::Map> map = client.RenewLease(name);
  if (!map.ok()) return map.status();
  return MapReport(*map);
}

absl::StatusOr<Report> RunDelete(const Client& client, const DeleteArguments& arguments) {
  const auto deleted = client.DeleteMap(arguments.name, arguments.options);
  if (!deleted.ok()) return deleted.status();
  Report report{{{"name", arguments.name}}, arguments.name + ": deleted\n"};
  NoteRepeated(deleted->repeated(), report);
  return report;
}

void AddShow(const Command& map) {
  const Command command = map.AddCommand("show", "Describe a map, with its profiles and links",
                                         {"keiro map show town --json"});
  auto& arguments = command.Bind(RunShow);
  AddName(command, arguments.name);
  AddWait(command, arguments.wait);
}

void AddFork(const Command& map) {
  const Command command =
      map.AddCommand("fork", "Make a cheap copy of a map, to edit apart from it",
                     {"keiro map fork town match-7 --lease-seconds 600"});
  auto& arguments = command.Bind(RunFork);
  AddName(command, arguments.name);
  command.AddText("NEW", "TEXT", "The fork's name", Into(arguments.new_name)).Required();
  AddWhole<uint32_t>(command, "--lease-seconds", "Delete the fork after this long unused",
                     arguments.options.lease_seconds);
  AddEphemeral(command, arguments.options.ephemeral);
  AddRequestId(command, arguments.options.request_id);
}

void AddDelete(const Command& map) {
  const Command command = map.AddCommand("delete", "Delete a map", {"keiro map delete town"});
  auto& arguments = command.Bind(RunDelete);
  AddName(command, arguments.name);
  AddRequestId(command, arguments.options.request_id);
}

}  // namespace

void AddMapCommands(const Command& map) {
  map.AddCommand("list", "List the maps", {"keiro map list"}).Bind(RunList);
  AddShow(map);
  AddFork(map);
  const Command renew =
      map.AddCommand("renew", "Start a fork's lease afresh", {"keiro map renew match-7"});
  AddName(renew, renew.Bind(RunRenew));
  AddDelete(map);
}

}  // namespace keiro::cli
