#include "server/world/live_map.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"

namespace keiro::world {
namespace {

constexpr size_t kMostEditTimes = 1024;

const char* WhyNoPath(route::PathStatus status) {
  switch (status) {
    case route::PathStatus::kStartBlocked:
      return "its start would be blocked";
    case route::PathStatus::kGoalBlocked:
      return "its goals would be blocked";
    case route::PathStatus::kLimitReached:
      return "the search for it reached its limit";
    default:
      return "it would be cut off";
  }
}

absl::Status CheckOnMap(const grid::Shape& shape, const Connection& connection) {
  absl::Status status = CheckOnMap(shape, connection.start);
  for (const grid::Box& goal : connection.goals) {
    if (Overlap(goal, shape.box()).empty()) status.Update(CheckOnMap(shape, goal.least));
  }
  return status;
}

}  // namespace

LiveMap::LiveMap(const Identity& identity, Version latest, MapResources& resources)
    : name_(identity.name),
      birth_(identity.birth),
      storage_(identity.storage),
      shape_(latest.map.shape()),
      resources_(resources),
      latest_(std::move(latest)),
      indexers_(latest_.map, resources.indexes) {
  Read();  // Lays out the first view, so that no query has to.
  indexers_.own()->Await(latest_.map, {});
}

LiveMap::LiveMap(const Identity& identity, const LiveMap& kin, std::optional<Version> latest)
    : LiveMap(identity, kin, std::lock_guard(kin.mutex_)) {
  if (!latest.has_value()) return;
  latest_ = *std::move(latest);
  indexers_.Follow(latest_.map, Clock::now());
}

LiveMap::LiveMap(const Identity& identity, const LiveMap& kin,
                 const std::lock_guard<std::mutex>& /*kin_lock*/)
    : name_(identity.name),
      birth_(identity.birth),
      storage_(identity.storage),
      shape_(kin.shape_),
      resources_(kin.resources_),
      latest_{birth_.version, kin.latest_.map},
      indexers_(kin.indexers_.Fork()) {}

Version LiveMap::Latest() const {
  const std::lock_guard lock(mutex_);
  return latest_;
}

absl::StatusOr<Version> LiveMap::Recall(uint64_t number) const {
  const std::lock_guard lock(mutex_);
  if (number == 0 || number == latest_.number) return latest_;
  for (const RecentVersions* versions : {&replaced_, &kept_}) {
    if (std::optional<Version> version = versions->Find(number)) return *std::move(version);
  }
  return absl::AbortedError(absl::StrFormat(
      "map \"%s\" is at version %d, and does not have version %d; read it again from the start",
      name_, latest_.number, number));
}

void LiveMap::Keep(const Version& version) {
  const std::lock_guard lock(mutex_);
  kept_.Forget(version.number);
  kept_.Keep(version, Clock::now());
}

void LiveMap::DropOldVersions() {
  const std::lock_guard lock(mutex_);
  for (RecentVersions* versions : {&replaced_, &kept_}) versions->DropExpired(Clock::now());
}

Snapshot LiveMap::Read() const {
  std::unique_lock lock(mutex_);
  const Version version = latest_;
  std::shared_ptr<Indexer> indexer = indexers_.own();
  lock.unlock();
  return {version, std::move(indexer)};
}

absl::StatusOr<Snapshot> LiveMap::Read(const grid::Overrides& profile, uint64_t number) {
  if (number == 0 && profile == grid::Overrides()) return Read();
  KEIRO_ASSIGN_OR_RETURN(version, Recall(number));
  if (number != 0) Keep(version);  // A long batch comes in several calls.
  return Read(profile, version);
}

absl::StatusOr<Snapshot> LiveMap::Read(const grid::Overrides& profile, const Version& version) {
  KEIRO_ASSIGN_OR_RETURN(indexer, IndexerFor(version.map, profile));
  return Snapshot(version, std::move(indexer));
}

absl::StatusOr<std::shared_ptr<Indexer>> LiveMap::IndexerFor(const grid::Map& map,
                                                             const grid::Overrides& profile) {
  if (profile == grid::Overrides()) {
    const std::lock_guard lock(mutex_);
    if (map.PricedAlike(latest_.map)) return indexers_.own();
  }
  KEIRO_ASSIGN_OR_RETURN(rules, RulesOn(map, profile));
  const std::lock_guard lock(mutex_);
  return indexers_.For(map, rules, profile);
}

absl::Status LiveMap::Ask(route::Answer (route::Searcher::*question)(const route::View&,
                                                                     const route::Query&),
                          const Version& version, std::span<const Connection> connections,
                          PathSink sink) {
  if (connections.empty()) return absl::OkStatus();
  const auto searcher = resources_.searchers.Take();
  for (const Connection& connection : connections) {
    KEIRO_RETURN_IF_ERROR(CheckOnMap(shape_, connection));
    KEIRO_ASSIGN_OR_RETURN(snapshot, Read(connection.profile, version));
    const route::Answer answer = ((*searcher).*question)(
        snapshot.view(),
        {.start = shape_.CellOf(connection.start), .goal = {}, .goals = connection.goals});
    if (!sink(answer, snapshot.view().board())) break;
  }
  return absl::OkStatus();
}

absl::Status LiveMap::CheckConnected(const Version& version,
                                     std::span<const Connection> connections) {
  size_t index = 0;
  absl::Status refusal;
  absl::Status status =
      Ask(&route::Searcher::CheckReachable, version, connections,
          [&](const route::Answer& answer, const grid::Board& /*board*/) {
            index += answer.has_path() ? 1 : 0;
            if (answer.has_path()) return !retired_;
            refusal = absl::FailedPreconditionError(absl::StrFormat(
                "the edit was not applied: connection %d, from %s, must keep a path, and %s", index,
                Describe(connections[index].start), WhyNoPath(answer.status)));
            refusal.SetPayload(kCutOffPayload, absl::Cord(absl::StrCat(index)));
            return false;
          });
  status.Update(refusal);
  return status;
}

absl::StatusOr<uint64_t> LiveMap::Try(std::span<const grid::Change> changes,
                                      std::span<const Connection> connections, PathSink sink) {
  const Version latest = Latest();
  KEIRO_ASSIGN_OR_RETURN(edited, latest.map.Edit(changes));
  KEIRO_RETURN_IF_ERROR(Ask(&route::Searcher::FindPath, {0, std::move(edited)}, connections, sink));
  return latest.number;
}

absl::StatusOr<Version> LiveMap::Prepare(const Version& old, std::span<const grid::Change> changes,
                                         const Conditions& conditions) {
  KEIRO_RETURN_IF_ERROR(resources_.receipts.CheckNew(name_, conditions.request));
  if (conditions.version.value_or(old.number) != old.number) {
    return absl::AbortedError(
        absl::StrFormat("map \"%s\" is at version %d, not %d; read it again and retry the edit",
                        name_, old.number, *conditions.version));
  }
  KEIRO_ASSIGN_OR_RETURN(edited, old.map.Edit(changes));
  Version next = {old.number + 1, std::move(edited)};
  if (conditions.profile != nullptr && !next.map.PricedAlike(old.map)) {
    if (const auto rules = RulesOn(next.map, *conditions.profile); !rules.ok()) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the edit would leave its group with no usable profile: ", rules.status().message()));
    }
  }
  KEIRO_RETURN_IF_ERROR(CheckConnected(next, conditions.keep_connected));
  if (retired_) {
    return absl::AbortedError(
        absl::StrFormat("map \"%s\" was deleted or replaced before the edit could apply", name_));
  }
  return next;
}

void LiveMap::Publish(Version next) {
  const std::lock_guard lock(mutex_);
  if (next.number <= latest_.number) return;
  const Clock::time_point now = Clock::now();
  edit_times_.insert(edit_times_.begin(), std::min(next.number - latest_.number, kMostEditTimes),
                     now);
  if (edit_times_.size() > kMostEditTimes) edit_times_.resize(kMostEditTimes);
  replaced_.Keep(std::exchange(latest_, std::move(next)), now);
  indexers_.Follow(latest_.map, now);
  RaiseSignals();
}

void LiveMap::Subscribe(std::weak_ptr<Signal> signal) {
  const std::lock_guard lock(mutex_);
  std::erase_if(signals_, [](const std::weak_ptr<Signal>& old) { return old.expired(); });
  signals_.push_back(std::move(signal));
}

void LiveMap::RaiseSignals() {
  for (const std::weak_ptr<Signal>& weak : signals_) {
    if (const std::shared_ptr<Signal> signal = weak.lock()) signal->Raise();
  }
}

Clock::time_point LiveMap::TimeOf(uint64_t version) const {
  const std::lock_guard lock(mutex_);
  return edit_times_[std::min(latest_.number - version, edit_times_.size() - 1)];
}

Summary LiveMap::Summarise(const Version& version) const {
  const std::lock_guard lock(mutex_);
  IndexReport report = indexers_.own()->Report(version.map);
  report.bytes = indexers_.bytes();
  return {name_, birth_, version, report};
}

absl::StatusOr<bool> LiveMap::AwaitIndexes(const Version& version, Clock::duration patience,
                                           const grid::Overrides& profile) {
  KEIRO_ASSIGN_OR_RETURN(indexer, IndexerFor(version.map, profile));
  return indexer->Await(version.map, patience);
}

void LiveMap::Renew() {
  if (birth_.lease.has_value()) renewed_ = Clock::now();
}

void LiveMap::Retire() {
  const std::lock_guard lock(mutex_);
  retired_ = true;
  RaiseSignals();
  indexers_.Cancel();
}

}  // namespace keiro::world
