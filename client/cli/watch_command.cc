// `keiro session watch`
#include <functional>
#include <future>
#include <map>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "client/cli/options.h"
#include "client/cli/path_report.h"
#include "client/cli/session_report.h"

namespace keiro::cli {
namespace {

struct WatchArguments {
  std::vector<SessionId> ids;
  bool json = false;
};

// Follows what was asked for of one group.
class Follower {
 public:
  Follower(const Client& client, const SessionGroup& group, const WatchArguments& arguments)
      : group_(group.id()),
        json_(arguments.json),
        floors_(HasFloors(client, group.map())),
        watch_(group.Watch()) {
    for (const SessionId& id : arguments.ids) {
      if (id.group == group_) wanted_.insert(id.entity);
    }
  }

  // Returns when all of it is gone, with an error unless it was closed.
  absl::Status Follow() {
    while (!wanted_.empty() && error_.ok()) {
      const absl::StatusOr<v1::WatchGroupResponse> news = watch_.Next();
      if (!news.ok()) return End(news.status());
      Take(*news);
    }
    return error_;
  }

  void Cancel() { watch_.Cancel(); }

 private:
  static constexpr std::nullopt_t kWholeGroup = std::nullopt;

  bool Wants(uint64_t entity) const {
    return wanted_.contains(entity) || wanted_.contains(kWholeGroup);
  }

  void Print(const Report& report) { error_.Update(cli::Print(report, json_)); }

  void Take(const v1::WatchGroupResponse& news) {
    for (const uint64_t entity : news.closed()) {
      if (Wants(entity)) Print(EndReport({group_, entity}, GroupEnd::kClosed));
      wanted_.erase(entity);
      open_.erase(entity);
    }
    for (const v1::Session& session : news.sessions()) {
      if (!Wants(session.id())) continue;
      Print(ChangeReport(group_, session, news.version(), floors_));
      open_.insert(session.id());
    }
    if (news.more()) return;
    // By now the stream has sent every session that is open.
    for (const std::optional<uint64_t> entity : wanted_) {
      if (!entity || open_.contains(*entity)) continue;
      error_.Update(
          absl::NotFoundError(absl::StrCat("session ", ToText({group_, entity}), " is not open")));
    }
  }

  absl::Status End(const absl::Status& error) {
    const std::optional<GroupEnd> end = ErrorGroupEnd(error);
    if (!end) return error;
    for (const std::optional<uint64_t> entity : wanted_) Print(EndReport({group_, entity}, *end));
    return end == GroupEnd::kClosed ? error_ : error;
  }

  std::string group_;
  bool json_;
  bool floors_;
  GroupWatch watch_;
  std::set<std::optional<uint64_t>> wanted_;  // What was asked for and is not yet gone.
  std::set<uint64_t> open_;
  absl::Status error_;
};

// Prints each change as it comes, until all that is watched is gone, so its own report is empty.
// SIGINT and SIGTERM end the process, with success.
absl::StatusOr<Report> RunWatch(const Client& client, const WatchArguments& arguments) {
  ExitOnInterrupt();
  std::map<std::string, Follower> followers;
  for (const SessionId& id : arguments.ids) {
    const absl::StatusOr<SessionGroup> group = client.AttachGroup(id.group);
    if (!group.ok()) return group.status();
    followers.try_emplace(id.group, client, *group, arguments);
  }

  // A group that is gone leaves the others to go on. Any other failure ends them all.
  const auto follow = [&](Follower& follower) {
    absl::Status status = follower.Follow();
    if (!status.ok() && !ErrorGroupEnd(status)) {
      for (auto& [group, other] : followers) other.Cancel();
    }
    return status;
  };
  std::vector<std::future<absl::Status>> ends;
  ends.reserve(followers.size());
  for (auto& [group, follower] : followers) {
    ends.push_back(std::async(std::launch::async, follow, std::ref(follower)));
  }
  absl::Status error;
  for (std::future<absl::Status>& end : ends) {
    const absl::Status status = end.get();
    if (!status.ok() && (error.ok() || absl::IsCancelled(error))) error = status;
  }
  if (!error.ok()) return error;
  return Report{};
}

}  // namespace

void AddWatchCommand(const Command& session) {
  const Command command =
      session.AddCommand("watch", "Print sessions, and then a line for each change",
                         {"keiro session watch $id $other --json"});
  auto& arguments = command.Bind(RunWatch);
  command
      .AddParsed("ID", kSessionForm, "Sessions, or whole groups", ParseSessionId,
                 Onto(arguments.ids))
      .Required()
      .List();
  command.NoteJson(arguments.json);
}

}  // namespace keiro::cli
