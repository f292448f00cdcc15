#include "server/world/indexer.h"

#include <utility>

namespace keiro::world {

Indexer::Indexer(grid::Map map, std::shared_ptr<route::ViewPool> views,
                 const IndexResources& resources)
    : resources_(resources),
      views_(std::move(views)),
      builder_(resources),
      latest_(std::move(map)),
      plan_(latest_.extent().cells()) {}

std::shared_ptr<Indexer> Indexer::Fork() {
  const std::lock_guard lock(mutex_);
  auto fork = std::make_shared<Indexer>(latest_, views_, resources_);
  fork->indexes_ = indexes_;
  std::erase_if(heirs_, [](const auto& heir) { return heir.first.expired(); });
  heirs_.emplace_back(fork, latest_.edits());
  if (indexed_) Bequeath();
  return fork;
}

// A fork is always locked after the map that it came from.
void Indexer::Bequeath() {
  for (auto waiting = std::exchange(heirs_, {}); !waiting.empty();) {
    const std::shared_ptr<Indexer> heir = waiting.back().first.lock();
    const uint64_t forked_at = waiting.back().second;
    waiting.pop_back();
    if (heir == nullptr) continue;
    const std::lock_guard lock(heir->mutex_);
    if (heir->begun_edits_.has_value()) continue;  // It is building its own.
    heir->indexed_ = true;
    heir->indexes_ = indexes_;
    heir->report_ = report_;
    heir->report_.bytes = 0;
    heir->plan_.Inherit(plan_);
    if (completed_edits_ == forked_at) {
      heir->begun_edits_ = heir->completed_edits_ = forked_at;
    } else {
      heir->plan_.Edited(Clock::now());
    }
    // A fork of a fork that had been edited is not of this version, however many edits it has had.
    for (auto& [fork, edits] : std::exchange(heir->heirs_, {}))
      waiting.emplace_back(fork, edits == forked_at ? edits : UINT64_MAX);
  }
}

route::ViewPool::Lease Indexer::Open(const grid::Map& map) {
  std::unique_lock lock(mutex_);
  const route::Indexes indexes = indexes_;
  lock.unlock();
  return views_->Open(map, indexes, this);
}

void Indexer::Publish(const grid::Map& map, const route::Indexes& indexes) {
  std::unique_lock lock(mutex_);
  const route::Indexes old = std::exchange(indexes_, indexes);  // Freed after the lock is.
  lock.unlock();
  views_->Refresh(map, indexes, this);
}

IndexReport Indexer::Report(const grid::Map& map) {
  const std::lock_guard lock(mutex_);
  IndexReport report = report_;
  report.ready = completed_edits_ >= map.edits();
  return report;
}

bool Indexer::Await(const grid::Map& map, Clock::duration patience) {
  std::unique_lock lock(mutex_);
  if (begun_edits_ < map.edits()) {
    plan_.Demand();
    Schedule();
  }
  const auto done = [&] { return completed_edits_ >= map.edits() || stop_.stop_requested(); };
  return patience > Clock::duration::zero() ? completed_.wait_for(lock, patience, done) : done();
}

bool Indexer::IsUntouched() {
  const std::lock_guard lock(mutex_);
  return !indexed_ && !searched_ && heirs_.empty();
}

void Indexer::Cancel() {
  const std::lock_guard lock(mutex_);
  stop_.request_stop();
  if (stop_labels_.has_value()) stop_labels_->request_stop();
  completed_.notify_all();
}

void Indexer::Follow(const grid::Map& map, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (latest_.id() == map.id()) return;
  latest_ = map;
  if (stop_labels_.has_value()) stop_labels_->request_stop();
  plan_.Edited(now);
  Schedule();
}

void Indexer::Charge(Clock::duration cost, bool guided) {
  const std::lock_guard lock(mutex_);
  searched_ = true;
  plan_.Searched(cost, guided);
  Schedule();
}

void Indexer::Schedule() {
  if (stop_.stop_requested() || stop_labels_.has_value()) return;
  const std::optional<IndexPlan::Next> next = plan_.Choose();
  if (!next.has_value() || (posted_.has_value() && *posted_ <= next->due)) return;
  posted_ = next->due;
  resources_.background.Post(next->due, [weak = weak_from_this()] {
    if (const std::shared_ptr<Indexer> self = weak.lock()) self->Run();
  });
}

void Indexer::Run() {
  std::unique_lock lock(mutex_);
  // A job that an earlier one overtook finds a chore running, or none posted for now.
  if (stop_labels_.has_value() || !posted_.has_value() || *posted_ > Clock::now()) return;
  posted_.reset();
  const std::optional<IndexPlan::Next> next = plan_.Choose();
  if (next.has_value() && next->due <= Clock::now() && !stop_.stop_requested()) {
    const grid::Map map = latest_;
    const std::stop_token stop_labels = stop_labels_.emplace().get_token();
    if (next->chore == Chore::kEverything) begun_edits_ = map.edits();
    plan_.Begin(next->chore);
    route::Indexes indexes = indexes_;
    lock.unlock();

    const grid::Board board = Open(map)->board();
    const IndexPlan::Costs costs = builder_.Do(
        next->chore, board, std::move(indexes),
        [&](const route::Indexes& built) { Publish(map, built); }, stop_.get_token(), stop_labels);

    lock.lock();
    report_ = {.bytes = indexes_.bytes(),
               .landmarks = indexes_.landmarks == nullptr ? 0 : indexes_.landmarks->count(),
               .labels = indexes_.labels != nullptr};
    stop_labels_.reset();
    plan_.End(costs, Clock::now());
    completed_edits_ = begun_edits_;
    completed_.notify_all();
    indexed_ = !stop_.stop_requested();
    if (indexed_) Bequeath();
  }
  Schedule();
}

}  // namespace keiro::world
