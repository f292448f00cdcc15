#include "server/world/group.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"

namespace keiro::world {
namespace {

// Building sets holds a group for one turn, and then leaves it alone for as long.
constexpr auto kSettlingTurn = std::chrono::microseconds(500);

constexpr size_t kMostClosedPerMessage = 50'000;

}  // namespace

Group::Group(const std::shared_ptr<LiveMap>& home, grid::Overrides profile, GroupOptions options,
             GroupResources& resources)
    : Tenant(kNoun, options.idle, home),
      profile_(std::move(profile)),
      options_(options),
      resources_(resources),
      home_(home.get()) {
  const Version latest = home->Latest();
  version_ = latest.number;
  roster_.emplace(latest.map);
}

Group::~Group() { Vacate(); }

absl::StatusOr<std::shared_ptr<LiveMap>> Group::Refresh() {
  std::unique_lock lock = Lock();
  KEIRO_RETURN_IF_ERROR(Enter());
  std::shared_ptr<LiveMap> home = map();
  lock.unlock();
  KEIRO_RETURN_IF_ERROR(home->Refresh());
  return home;
}

absl::StatusOr<Progress> Group::Apply(const Tick& tick, std::optional<uint64_t> since,
                                      bool omit_advances, SessionSink sink) {
  const std::unique_lock lock = Lock();
  KEIRO_RETURN_IF_ERROR(Enter());

  KEIRO_RETURN_IF_ERROR(roster_->Check(tick, options_.most_sessions, MostBytes()));
  if (!tick.changes.empty()) {
    const Conditions conditions = {std::nullopt, tick.keep_connected, &profile_, tick.request};
    KEIRO_RETURN_IF_ERROR(map()->Edit(tick.changes, conditions).status());
  }
  map()->Renew();
  roster_->Apply(tick);
  for (Watch* watch : watches_) {
    for (const EntityId id : tick.closes) {
      if (watch->sent_.erase(id) > 0) watch->closed_.push_back(id);
    }
    if (!watch->closed_.empty()) watch->signal_->Raise();
  }
  KEIRO_RETURN_IF_ERROR(Update(*resources_.scratch.Take()).status());

  Cursor cursor = {since.value_or(reported_by_ticks_), omit_advances};
  const bool more = roster_->Report(cursor, sink);
  if (!since.has_value()) reported_by_ticks_ = cursor.revision;
  return Progress{version_, cursor.revision, more};
}

absl::StatusOr<Group::Reading> Group::Read(EntityId id, bool with_paths, SessionSink sink) {
  std::unique_lock lock = Lock();
  KEIRO_RETURN_IF_ERROR(Enter());
  const std::optional<pathset::Slot> slot = roster_->Find(id);
  if (!slot.has_value()) return absl::NotFoundError(absl::StrFormat("session %d is not open", id));
  const auto scratch = resources_.scratch.Take();
  KEIRO_ASSIGN_OR_RETURN(snapshot, Update(*scratch));
  const SessionState state = roster_->StateOf(*slot);
  sink(state);
  if (!with_paths || !state.course.answer.has_path()) return Reading{version_, {}};

  if (const pathset::Errand* own = roster_->trips().ErrandOf(*slot)) {
    const pathset::Errand errand = *own;
    lock.unlock();
    auto [paths, complete] = errand.FindPaths(snapshot.view(), options_.most_set_bytes, *scratch);
    return Reading{snapshot.version(), std::move(paths), complete};
  }

  const size_t room = MostBytes() - std::min(MostBytes(), roster_->bytes());
  roster_->trips().Complete(*slot, snapshot.view(), std::min(options_.most_set_bytes, room),
                            *scratch);
  Account();
  const pathset::Trip trip = roster_->trips()[*slot];
  lock.unlock();  // Spelling out a large set takes a while.
  return Reading{snapshot.version(), trip.Paths(snapshot.view().board(), *scratch),
                 trip.set()->complete()};
}

std::optional<uint64_t> Group::Peek(SessionVisitor visit) {
  const std::unique_lock lock = Lock();
  if (!CheckOpen().ok() || !Update(*resources_.scratch.Take()).ok()) return std::nullopt;
  roster_->Browse(visit);
  return version_;
}

bool Group::IsSettled() {
  const std::unique_lock lock = Lock();
  return !roster_.has_value() || roster_->trips().unsettled().empty();
}

void Group::Vacate() {
  roster_.reset();
  Account();
  for (Watch* watch : watches_) watch->signal_->Raise();
}

absl::StatusOr<Snapshot> Group::Update(pathset::Scratch& scratch) {
  absl::StatusOr<Snapshot> read = map()->Read(profile_);
  if (!read.ok()) {
    End(Ending::kProfileGone);
    return CheckOpen();
  }
  const Snapshot& snapshot = *read;
  const uint64_t old_revision = roster_->revision();
  const uint64_t old_version = std::exchange(version_, snapshot.version());
  const RepairCounts repairs = roster_->Update(snapshot.view(), MostBytes(), scratch);
  Account();
  if (std::ranges::max(repairs) == 0) return read;

  snapshot.Charge(std::exchange(scratch.effort, 0));
  const bool changed = roster_->revision() != old_revision;
  if (resources_.on_update) {
    const bool noticed = changed && version_ != old_version;
    resources_.on_update(repairs, noticed
                                      ? std::optional(Clock::now() - map()->TimeOf(old_version + 1))
                                      : std::nullopt);
  }
  if (changed) {
    for (Watch* watch : watches_) watch->signal_->Raise();
    if (!roster_->trips().unsettled().empty()) ScheduleSettling(Clock::now() + kSettlingTurn);
  }
  return read;
}

size_t Group::MostBytes() const {
  const size_t others = resources_.bytes - counted_bytes_;
  return std::min(options_.most_bytes,
                  resources_.most_bytes - std::min(others, resources_.most_bytes));
}

void Group::Account() {
  const size_t bytes = roster_.has_value() ? roster_->bytes() : 0;
  const size_t sessions = roster_.has_value() ? roster_->size() : 0;
  resources_.bytes += bytes - std::exchange(counted_bytes_, bytes);
  resources_.sessions += sessions - counted_sessions_.exchange(sessions);
}

void Group::ScheduleSettling(Clock::time_point due) {
  if (settling_due_.has_value() && *settling_due_ <= due) return;
  settling_due_ = due;
  resources_.background.Post(due, [weak = weak_from_this()] {
    if (const std::shared_ptr<Group> self = weak.lock()) self->SettleSome();
  });
}

void Group::SettleSome() {
  const std::unique_lock lock = Lock();
  // A job that an earlier one overtook has nothing to do.
  if (ended() || !settling_due_.has_value() || *settling_due_ > Clock::now()) return;
  if (roster_->trips().behind()) {  // The searches of a cancelled call are for the next call.
    settling_due_.reset();
    return;
  }
  const auto scratch = resources_.scratch.Take();
  const absl::StatusOr<Snapshot> snapshot = Update(*scratch);
  if (!snapshot.ok()) return;
  settling_due_.reset();
  // A quarter of the memory is left for paths, which matter more than sets.
  const std::optional<Clock::time_point> next =
      roster_->Settle(snapshot->view(), options_.most_set_bytes, MostBytes() / 4 * 3,
                      Clock::now() + kSettlingTurn, *scratch);
  Account();
  if (next.has_value()) ScheduleSettling(*next + kSettlingTurn);
}

Group::Watch::Watch(std::shared_ptr<Group> group, bool omit_advances)
    : group_(std::move(group)), cursor_{0, omit_advances} {
  const std::unique_lock lock = group_->Lock();
  if (group_->Enter().ok()) group_->map()->Subscribe(signal_);
  group_->watches_.push_back(this);
}

Group::Watch::~Watch() {
  const std::unique_lock lock = group_->Lock();
  std::erase(group_->watches_, this);
  group_->Touch();
}

absl::StatusOr<Progress> Group::Watch::Next(absl::FunctionRef<void(EntityId)> closed,
                                            SessionSink sink) {
  const std::unique_lock lock = group_->Lock();
  // Closes are told even when the whole group has followed them.
  const size_t kept = closed_.size() - std::min(closed_.size(), kMostClosedPerMessage);
  const bool any_closed = !closed_.empty();
  std::for_each(closed_.begin() + static_cast<ptrdiff_t>(kept), closed_.end(), closed);
  closed_.resize(kept);
  const absl::Status status = group_->Enter();
  if (!status.ok() && !any_closed) return status;
  if (!status.ok() || kept > 0) return Progress{group_->version_, cursor_.revision, true};

  if (!group_->Update(*group_->resources_.scratch.Take()).ok())
    return Progress{group_->version_, cursor_.revision, true};
  const bool more = group_->roster_->Report(cursor_, [&](const SessionState& state) {
    sent_.insert(state.id);
    sink(state);
  });
  return Progress{group_->version_, cursor_.revision, more};
}

}  // namespace keiro::world
