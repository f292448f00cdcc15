#include "keiro/group_ledger.h"

#include <cstddef>

namespace keiro {
namespace {

// A page is at most 16,384 sessions, which plan well within a deadline, or 1 MiB.
constexpr size_t kReplayPageBytes = 1 << 20;
constexpr size_t kLeastEntryBytes = 64;

template <typename Visit>
void ForEachMove(const v1::Moves& moves, Visit visit) {
  for (int i = 0; i < moves.ids_size(); ++i) visit(moves.ids(i), CellAt(moves.cells(), i));
}

}  // namespace

void GroupLedger::Record(const v1::TickRequest& tick) {
  ForEachMove(tick.targets(), [&](uint64_t id, Cell cell) {
    std::shared_ptr<Target>& target = targets_[id];
    if (target == nullptr) target = std::make_shared<Target>();
    target->cell = cell;
  });
  for (const v1::OpenSession& open : tick.opens()) {
    const auto target = open.has_target() ? targets_.find(open.target()) : targets_.end();
    trips_[open.id()] = {open, target == targets_.end() ? nullptr : target->second};
    starts_[open.id()] = FromProto(open.start());
  }
  ForEachMove(tick.starts(), [&](uint64_t id, Cell cell) {
    if (const auto start = starts_.find(id); start != starts_.end()) start->second = cell;
  });
  ForEachMove(tick.goals(), [&](uint64_t id, Cell cell) {
    const auto trip = trips_.find(id);
    if (trip == trips_.end()) return;
    *trip->second.open.mutable_goal() = ToProto(cell);
    trip->second.target = nullptr;
  });
  for (const uint64_t id : tick.closes()) {
    starts_.erase(id);
    trips_.erase(id);
  }
  for (const uint64_t id : tick.remove_targets()) {
    if (const auto target = targets_.extract(id)) target.mapped()->removed = true;
  }
}

absl::Status GroupLedger::Replay(absl::FunctionRef<absl::Status(v1::TickRequest&)> send) const {
  v1::TickRequest page;
  size_t bytes = 0;
  const auto make_room = [&](size_t entry_bytes) {
    entry_bytes += kLeastEntryBytes;
    absl::Status status;
    if (bytes > 0 && bytes + entry_bytes > kReplayPageBytes) {
      status = send(page);
      page.Clear();
      bytes = 0;
    }
    bytes += entry_bytes;
    return status;
  };
  for (const auto& [id, target] : targets_) {
    if (absl::Status status = make_room(0); !status.ok()) return status;
    page.mutable_targets()->add_ids(id);
    Pack(target->cell, *page.mutable_targets()->mutable_cells());
  }
  for (const auto& [id, trip] : trips_) {
    // Following a target that another handle placed cannot be restored.
    if (trip.open.has_target() && trip.target == nullptr) continue;
    if (absl::Status status = make_room(trip.open.ByteSizeLong()); !status.ok()) return status;
    v1::OpenSession& open = *page.add_opens() = trip.open;
    *open.mutable_start() = ToProto(starts_.at(id));
    if (trip.target && trip.target->removed) *open.mutable_goal() = ToProto(trip.target->cell);
  }
  return bytes > 0 ? send(page) : absl::OkStatus();
}

}  // namespace keiro
