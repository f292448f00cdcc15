#include "server/world/roster.h"

#include <algorithm>
#include <chrono>
#include <variant>

#include "absl/strings/str_format.h"
#include "server/world/names.h"
#include "server/world/process_memory.h"

namespace keiro::world {
namespace {

using pathset::Repair;
using pathset::Slot;

// A session that has just been sent somewhere new is likely to be again, which would waste its set.
constexpr auto kStillAfterRetarget = std::chrono::milliseconds(500);

// Between tries at the paths that the process had no memory for.
constexpr auto kStarvedWait = std::chrono::seconds(2);

// A report stays under the 4 MiB that clients accept by default, by these upper bounds.
constexpr size_t kReportBytes = 3 << 20;
constexpr size_t kSessionBytes = 128;
constexpr size_t kWaypointBytes = 9;
constexpr size_t kHopBytes = 16 + kMaxNameBytes;

// About what the lists and tables here hold for each session and each target.
constexpr size_t kBytesPerEntity = 128;

}  // namespace

size_t Roster::bytes() const {
  return trips_.bytes() + (sessions_.size() + targets_.size()) * kBytesPerEntity;
}

absl::Status Roster::Check(const Tick& tick, size_t most_sessions, size_t most_bytes) const {
  absl::flat_hash_set<EntityId> new_targets;
  absl::flat_hash_set<EntityId> new_sessions;
  size_t wish_bytes = 0;
  for (const Tick::Move& move : tick.targets) {
    if (!targets_.contains(move.id)) new_targets.insert(move.id);
  }
  // What a tick ends may be gone already, so that it is harmless to repeat.
  const absl::flat_hash_set<EntityId> closed(tick.closes.begin(), tick.closes.end());
  const absl::flat_hash_set<EntityId> removed(tick.remove_targets.begin(),
                                              tick.remove_targets.end());
  for (const Tick::Open& open : tick.opens) {
    const bool is_open = by_id_.contains(open.id);
    if (!is_open) new_sessions.insert(open.id);
    wish_bytes += open.wish == nullptr ? 0 : open.wish->bytes();
    const EntityId* target = std::get_if<EntityId>(&open.destination);
    if (target == nullptr || targets_.contains(*target) || new_targets.contains(*target)) continue;
    if (removed.contains(*target) && (is_open || closed.contains(open.id))) continue;
    return absl::NotFoundError(absl::StrFormat(
        "session %d follows target %d, which has not been placed", open.id, *target));
  }
  for (const auto* moves : {&tick.starts, &tick.goals}) {
    for (const Tick::Move& move : *moves) {
      if (by_id_.contains(move.id) || new_sessions.contains(move.id) || closed.contains(move.id))
        continue;
      return absl::NotFoundError(absl::StrFormat("session %d is not open; open it first", move.id));
    }
  }
  if (std::max(size() + new_sessions.size(), targets_.size() + new_targets.size()) >
      most_sessions) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the group's limit is %d sessions and as many targets; close some first", most_sessions));
  }
  const size_t growth = wish_bytes + (new_sessions.size() + new_targets.size()) * kBytesPerEntity +
                        new_sessions.size() * pathset::TripTable::BytesPerTrip();
  if (growth > 0 && bytes() + growth > most_bytes) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the group holds %d bytes, and its memory limit, or what is left of the server's, is %d; "
        "close some sessions first",
        bytes(), most_bytes));
  }
  return growth > 0 ? search::Interrupt::Afford(growth, Need::kLasting) : absl::OkStatus();
}

void Roster::Apply(const Tick& tick) {
  absl::flat_hash_set<EntityId> moved;  // Once each, however often the tick names them.
  for (const auto& [id, cell] : tick.targets) {
    if (std::exchange(targets_[id].cell, cell) != cell) moved.insert(id);
  }
  for (const EntityId id : moved) {
    const Target& target = targets_.at(id);
    for (const Slot follower : target.followers) MoveGoal(*by_slot_[follower], target.cell);
  }
  for (const Tick::Open& open : tick.opens) Open(open);
  for (const auto& [id, cell] : tick.starts) {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) continue;
    Session& session = *found->second;
    session.moved = true;
    trips_.MoveStart(session.slot, cell);
  }
  for (const auto& [id, cell] : tick.goals) {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) continue;
    Session& session = *found->second;
    Unfollow(session);
    MoveGoal(session, cell);
    if (const auto& wish = trips_.WishOf(session.slot); wish != nullptr && !wish->goals.empty())
      trips_.SetWish(session.slot, pathset::Wish::Of({}, wish->terms));
  }
  for (const EntityId id : tick.closes) Close(id);
  for (const EntityId id : tick.remove_targets) {
    const auto target = targets_.extract(id);
    if (target.empty()) continue;
    for (const Slot follower : target.mapped().followers) by_slot_[follower]->target.reset();
  }
}

void Roster::Open(const Tick::Open& open) {
  const EntityId* target = std::get_if<EntityId>(&open.destination);
  if (target != nullptr && !targets_.contains(*target)) return;
  const grid::Cell goal =
      target != nullptr ? targets_.at(*target).cell : std::get<grid::Cell>(open.destination);
  const auto [entry, added] = by_id_.try_emplace(open.id);
  if (added) {
    const Slot slot = trips_.Add(open.start, goal);
    entry->second = sessions_.insert(sessions_.end(), {open.id, slot});
    if (slot >= by_slot_.size()) by_slot_.resize(slot + 1);
    by_slot_[slot] = entry->second;
  }
  Session& session = *entry->second;
  Unfollow(session);
  trips_.MoveStart(session.slot, open.start);
  trips_.SetWish(session.slot, open.wish);
  MoveGoal(session, goal);
  if (target == nullptr) return;
  session.target = *target;
  targets_.at(*target).followers.insert(session.slot);
}

void Roster::Close(EntityId id) {
  const auto entry = by_id_.extract(id);
  if (entry.empty()) return;
  Unfollow(*entry.mapped());
  trips_.Remove(entry.mapped()->slot);
  sessions_.erase(entry.mapped());
}

void Roster::MoveGoal(Session& session, grid::Cell goal) {
  session.moved = true;
  trips_.MoveGoal(session.slot, goal);
}

void Roster::Unfollow(Session& session) {
  if (!session.target.has_value()) return;
  targets_.at(*session.target).followers.erase(session.slot);
  session.target.reset();
}

size_t Roster::Capped(size_t most_bytes, Need need) const {
  return std::min(most_bytes, bytes() + std::min(most_bytes, SpareMemory(need)));
}

RepairCounts Roster::Update(const route::View& view, size_t most_bytes, pathset::Scratch& scratch) {
  RepairCounts counts = {};
  std::optional<Clock::time_point> now;
  if (trips_.starved() && Clock::now() > retry_starved_at_) {
    trips_.RetryStarved();
    retry_starved_at_ = Clock::now() + kStarvedWait;
  }
  most_bytes = Capped(most_bytes, Need::kPassing);
  const size_t own_bytes = std::min(most_bytes, bytes() - trips_.bytes());
  trips_.Update(view, most_bytes - own_bytes, scratch, [&](Slot slot, Repair repair) {
    ++counts[static_cast<size_t>(repair)];
    const auto session = by_slot_[slot];
    const bool retargeted = std::exchange(session->moved, false) && session->revision > 0;
    if (repair == Repair::kChecked) return;
    if (repair == Repair::kPlanned && retargeted) {
      if (!now.has_value()) now = Clock::now();
      session->still_at = *now + kStillAfterRetarget;
    }
    session->revision = ++revision_;
    if (repair != Repair::kAdvanced) session->route_revision = revision_;
    sessions_.splice(sessions_.end(), sessions_, session);
  });
  return counts;
}

bool Roster::Report(Cursor& cursor, SessionSink sink) const {
  if (trips_.behind()) return true;
  const auto key = cursor.omit_advances ? &Session::route_revision : &Session::revision;
  std::vector<const Session*> changed;
  for (auto session = sessions_.rbegin();
       session != sessions_.rend() && session->revision > cursor.revision; ++session) {
    if ((*session).*key > cursor.revision) changed.push_back(&*session);
  }
  std::ranges::reverse(changed);
  if (cursor.omit_advances) std::ranges::sort(changed, {}, key);

  size_t bytes = 0;
  for (const Session* session : changed) {
    const SessionState state = StateOf(session->slot);
    const route::Answer& answer = state.course.answer;
    bytes +=
        kSessionBytes + kWaypointBytes * answer.waypoints.size() + kHopBytes * answer.hops.size();
    if (bytes > kReportBytes && session != changed.front()) return true;
    sink(state);
    cursor.revision = session->*key;
  }
  cursor.revision = revision_;
  return false;
}

void Roster::Browse(SessionVisitor visit) const {
  if (trips_.behind()) return;
  for (auto session = sessions_.rbegin(); session != sessions_.rend();) {
    if (!visit(StateOf(session++->slot))) return;
  }
}

std::optional<Slot> Roster::Find(EntityId id) const {
  const auto entry = by_id_.find(id);
  return entry == by_id_.end() ? std::nullopt : std::optional(entry->second->slot);
}

SessionState Roster::StateOf(Slot slot) const {
  return {by_slot_[slot]->id, by_slot_[slot]->revision, trips_.CourseOf(slot), shape_,
          trips_.rules().weights};
}

std::optional<Clock::time_point> Roster::Settle(const route::View& view, size_t most_set_bytes,
                                                size_t most_bytes, Clock::time_point deadline,
                                                pathset::Scratch& scratch) {
  most_bytes = Capped(most_bytes, Need::kOptional);
  std::optional<Clock::time_point> next;
  Clock::time_point now = Clock::now();
  // From the back, since settling a trip moves the last one into its place.
  for (size_t index = trips_.unsettled().size(); index-- > 0 && bytes() < most_bytes;) {
    const Slot slot = trips_.unsettled()[index];
    if (const Clock::time_point still_at = by_slot_[slot]->still_at; still_at > now) {
      next = std::max(next.value_or(now), still_at);
      continue;
    }
    trips_.Settle(slot, view, std::min(most_set_bytes, most_bytes - bytes()), scratch);
    now = Clock::now();
    if (now > deadline) return now;
  }
  return next;
}

}  // namespace keiro::world
