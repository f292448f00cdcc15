// How a LiveMap's versions follow one another: by its own edits, and by those found in its store.

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/world/live_map.h"

namespace keiro::world {
namespace {

// A log is compacted once it weighs this much, and an eighth of what its snapshot would. So a
// restart replays little, and snapshots cost each edit a constant.
constexpr size_t kLeastWeightToCompact = 1024;
constexpr size_t kSnapshotToLog = 8;

// About what it costs to replay an edit, in the unit of grid::Map::overlay_size.
size_t WeightOf(size_t changes, const grid::Map& before, const grid::Map& after) {
  size_t tiles = 0;
  after.ForEachChangedTile(before, [&](grid::Cell /*origin*/) { ++tiles; });
  return std::max(changes, tiles);
}

bool IsHead(const Version& version, const store::Head& head) {
  return head.version == version.number && head.stamp == version.stamp;
}

}  // namespace

absl::StatusOr<Version> LiveMap::Edit(std::span<const grid::Change> changes,
                                      const Conditions& conditions) {
  if (stored()) {
    return store::RetryConflicts([&]() -> absl::StatusOr<Version> {
      absl::StatusOr<Version> edited = Append(changes, conditions);
      if (!store::IsConflict(edited.status())) return edited;
      KEIRO_RETURN_IF_ERROR(CatchUp());
      KEIRO_RETURN_IF_ERROR(
          resources_.receipts.CheckNew(name_, conditions.request, &storage_->store()));
      return edited;
    });
  }
  const std::lock_guard edit_lock(edit_mutex_);
  KEIRO_ASSIGN_OR_RETURN(next, Prepare(Latest(), changes, conditions));
  Publish(next);
  resources_.receipts.Note(name_, conditions.request, next.number);
  return std::move(next);
}

absl::StatusOr<Version> LiveMap::Append(std::span<const grid::Change> changes,
                                        const Conditions& conditions) {
  store::Committer& committer = storage_->committer();
  std::string record = store::EncodeEdit(changes);

  std::unique_lock edit_lock(edit_mutex_);
  const Tip basis = tip_.has_value() && tip_->write->in_flight() ? *tip_ : Tip{Latest(), nullptr};
  absl::StatusOr<Version> next = Prepare(basis.version, changes, conditions);
  if (!next.ok()) {
    edit_lock.unlock();
    // A refusal stands only if the version that it rests on does.
    if (basis.write != nullptr && !committer.Await(*basis.write).ok()) return store::Conflict();
    return next;
  }
  log_weight_ += WeightOf(changes.size(), basis.version.map, next->map);
  next->stamp = store::StampAfter(basis.version.stamp, record);
  const auto write = committer.Submit({.name = name_,
                                       .follows = basis.version.number,
                                       .version = next->number,
                                       .record = std::move(record),
                                       .request = conditions.request,
                                       .follows_stamp = basis.version.stamp},
                                      basis.write, [this, &next] { Publish(*next); });
  tip_ = {*next, write};
  edit_lock.unlock();

  KEIRO_RETURN_IF_ERROR(committer.Await(*write));
  resources_.receipts.Note(name_, conditions.request, next->number);
  if (log_weight_ > std::max(kLeastWeightToCompact, next->map.overlay_size() / kSnapshotToLog)) {
    log_weight_ = 0;
    storage_->Compact(name_, birth_, *next);
  }
  return next;
}

absl::Status LiveMap::CatchUp() {
  if (!stored()) return absl::OkStatus();
  const Version published = Latest();
  KEIRO_ASSIGN_OR_RETURN(head, storage_->ReadHead(name_));
  if (IsHead(published, head)) return absl::OkStatus();

  // Its name may be another's, or the database may have gone back and lost what was published.
  const auto lose = [&] {
    Retire();
    return absl::OkStatus();
  };
  if (head.born != birth_.version || head.version <= published.number) return lose();
  const std::lock_guard lock(catch_up_mutex_);
  const Version known = Latest();
  if (head.version <= known.number) return absl::OkStatus();
  const store::Known held = {birth_.terrain, known.map, known.number, known.stamp};
  KEIRO_ASSIGN_OR_RETURN(replay, storage_->store().Read(name_, held));
  if (replay.head.born != birth_.version || !replay.map.has_value()) return lose();
  NoteReplay(replay);
  Publish({replay.head.version, *std::move(replay.map), replay.head.stamp});
  return absl::OkStatus();
}

bool LiveMap::IsAt(const store::Head& head) const { return IsHead(Latest(), head); }

absl::Status LiveMap::Refresh() {
  if (!IsShared(storage_)) return absl::OkStatus();
  refreshed_ = Clock::now();
  return CatchUp();
}

void LiveMap::NoteReplay(const store::Replay& replay) {
  if (replay.birth.has_value()) log_weight_ = 0;
  log_weight_ += replay.changes;
}

absl::Status LiveMap::Succeed(absl::FunctionRef<absl::Status(const Version&)> take_over) {
  const std::lock_guard edit_lock(edit_mutex_);
  if (tip_.has_value()) storage_->committer().Await(*tip_->write).IgnoreError();
  KEIRO_RETURN_IF_ERROR(take_over(Latest()));
  Retire();
  return absl::OkStatus();
}

}  // namespace keiro::world
