#include "server/world/indexer.h"

#include <chrono>
#include <utility>

namespace keiro::world {
namespace {

// About what a search spends on each node that it reaches. Reading a clock would cost more.
constexpr std::chrono::nanoseconds kCostPerNode(75);

}  // namespace

Indexer::Indexer(grid::Map map, const grid::Profile& profile, const IndexResources& resources)
    : background_(resources.background),
      views_(profile),
      builder_(views_, resources),
      latest_(std::move(map)),
      plan_(latest_.extent().cells()) {}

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

void Indexer::Cancel() {
  const std::lock_guard lock(mutex_);
  stop_.request_stop();
  if (stop_labels_.has_value()) stop_labels_->request_stop();
  completed_.notify_all();
}

void Indexer::Follow(const grid::Map& map, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  latest_ = map;
  if (stop_labels_.has_value()) stop_labels_->request_stop();
  plan_.Edited(now);
  Schedule();
}

void Indexer::Charge(int64_t effort, bool guided) {
  if (effort == 0) return;
  const std::lock_guard lock(mutex_);
  plan_.Searched(effort * kCostPerNode, guided);
  Schedule();
}

void Indexer::Schedule() {
  if (stop_.stop_requested() || stop_labels_.has_value()) return;
  const std::optional<IndexPlan::Next> next = plan_.Choose();
  if (!next.has_value() || (posted_.has_value() && *posted_ <= next->due)) return;
  posted_ = next->due;
  background_.Post(next->due, [weak = weak_from_this()] {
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
    lock.unlock();

    const IndexPlan::Costs costs = builder_.Do(next->chore, map, stop_.get_token(), stop_labels);
    const route::Indexes indexes = views_.indexes();
    const IndexReport report = {
        .bytes = indexes.bytes(),
        .landmarks = indexes.landmarks == nullptr ? 0 : indexes.landmarks->count(),
        .labels = indexes.labels != nullptr};
    lock.lock();
    report_ = report;
    stop_labels_.reset();
    plan_.End(costs, Clock::now());
    completed_edits_ = begun_edits_;
    completed_.notify_all();
  }
  Schedule();
}

}  // namespace keiro::world
