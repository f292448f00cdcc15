#include "server/world/indexer.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <utility>

namespace keiro::world {
namespace {

using presearch::Landmarks;

// A build takes about as long as searches that reach this many nodes for each cell.
constexpr int64_t kBuildEffortPerCell = 8;

// Weakened landmarks are usually still good, so rebuilding them gets a fifth of the time at most.
constexpr int64_t kBuildsBeforeRebuild = 4;

constexpr int64_t kUnlimited = std::numeric_limits<int64_t>::max();

// A stream of edits keeps a core busy with repairs for a fifth of the time at most, unless each
// takes long.
Clock::duration RestAfter(Clock::duration work) {
  return std::min<Clock::duration>(4 * work, std::chrono::seconds(1));
}

// Shares `landmarks`, which count against the budget for as long as anything holds them.
std::shared_ptr<const Landmarks> Share(std::optional<Landmarks> landmarks,
                                       MemoryBudget::Reservation memory) {
  if (!landmarks.has_value()) return nullptr;
  memory.ShrinkTo(landmarks->bytes());
  const auto held = std::make_shared<std::pair<MemoryBudget::Reservation, Landmarks>>(
      std::move(memory), *std::move(landmarks));
  return {held, &held->second};
}

Indexer::Size SizeOf(const route::Indexes& indexes) {
  if (indexes.landmarks == nullptr) return {indexes.regions->bytes(), 0};
  return {indexes.regions->bytes() + indexes.landmarks->bytes(), indexes.landmarks->count()};
}

template <typename Work>
auto Timed(const IndexResources& resources, IndexJob job, Work work) {
  const Clock::time_point begin = Clock::now();
  auto result = work();
  if (resources.on_job) resources.on_job(job, Clock::now() - begin);
  return result;
}

}  // namespace

Indexer::Indexer(grid::Map map, const grid::Profile& profile, const IndexResources& resources)
    : resources_(resources),
      views_(profile),
      allowance_(kBuildEffortPerCell * map.extent().cells()),
      latest_(std::move(map)) {}

Indexer::Size Indexer::size() {
  const std::lock_guard lock(mutex_);
  return size_;
}

void Indexer::Start() {
  const std::lock_guard lock(mutex_);
  started_ = true;
  Schedule();
}

void Indexer::Cancel() {
  const std::lock_guard lock(mutex_);
  stop_.request_stop();
  refreshed_.notify_all();
}

void Indexer::Follow(const grid::Map& map) {
  const std::lock_guard lock(mutex_);
  latest_ = map;
  if (started_) Schedule();
}

void Indexer::Charge(int64_t effort) {
  const int64_t before = allowance_.fetch_sub(effort, std::memory_order_relaxed);
  if (before > 0 && before <= effort) Start();
}

bool Indexer::Await(const grid::Map& map, Clock::duration patience) {
  const auto done = [&] { return refreshed_edits_ >= map.edits() || stop_.stop_requested(); };
  std::unique_lock lock(mutex_);
  return patience > Clock::duration::zero() ? refreshed_.wait_for(lock, patience, done) : done();
}

void Indexer::Schedule() {
  if (stop_.stop_requested() || std::exchange(scheduled_, true)) return;
  resources_.background.Post(std::max(rested_, Clock::now()), [weak = weak_from_this()] {
    if (const std::shared_ptr<Indexer> self = weak.lock()) self->Run();
  });
}

void Indexer::Run() {
  std::unique_lock lock(mutex_);
  const grid::Map map = latest_;
  lock.unlock();

  const Clock::time_point begin = Clock::now();
  Refresh(map);
  const Clock::time_point end = Clock::now();
  const Size size = SizeOf(views_.indexes());

  lock.lock();
  size_ = size;
  rested_ = refreshed_edits_.has_value() ? end + RestAfter(end - begin) : end;
  refreshed_edits_ = map.edits();
  refreshed_.notify_all();
  scheduled_ = false;
  if (latest_.edits() != map.edits() || allowance_ <= 0) Schedule();
}

void Indexer::Refresh(const grid::Map& map) {
  route::Indexes indexes = views_.indexes();
  indexes.regions = Timed(resources_, IndexJob::kRegions, [&] {
    grid::Bitboard open = views_.Open(map)->board().open();
    return std::make_shared<const grid::RegionLabels>(std::move(open), views_.profile().rule());
  });
  views_.Publish(map, indexes);

  const grid::Bitboard& open = indexes.regions->open();
  const bool fresh = indexes.landmarks != nullptr && open == built_on_;
  if (fresh || !grid::ReducedWeights(views_.profile()).uniform()) {
    allowance_ = kUnlimited;
    return;
  }
  const int64_t build_effort = kBuildEffortPerCell * map.extent().cells();
  if (allowance_ > 0 && Repair(open, indexes.landmarks)) {
    allowance_ = std::min(allowance_.load(), kBuildsBeforeRebuild * build_effort);
  } else {
    Build(map, indexes);
    built_on_ = open;
    allowance_ = indexes.landmarks == nullptr ? build_effort : kUnlimited;
  }
  views_.Publish(map, indexes);
}

// Makes `landmarks` cover `open`, unless building afresh would be better.
bool Indexer::Repair(const grid::Bitboard& open, SharedLandmarks& landmarks) {
  if (landmarks == nullptr) return false;
  const int64_t missing = open.CountMissingFrom(landmarks->covered());
  if (missing == 0) return true;
  if (missing > landmarks->covered().Count() / 4) return false;

  grid::Bitboard both = open;
  both |= landmarks->covered();
  auto memory = resources_.budget.Reserve(Landmarks::BytesToBuild(both, landmarks->count()));
  if (!memory.has_value()) return false;
  landmarks = Timed(resources_, IndexJob::kRepair, [&] {
    return Share(landmarks->Repair(open, stop_.get_token()), *std::move(memory));
  });
  return true;
}

void Indexer::Build(const grid::Map& map, route::Indexes& indexes) {
  const grid::Bitboard& open = indexes.regions->open();
  // The old landmarks serve meanwhile, if there is room for both.
  const int old_count = indexes.landmarks == nullptr ? 0 : indexes.landmarks->count();
  indexes.landmarks = nullptr;
  if (AffordableLandmarks(open) < old_count) views_.Publish(map, indexes);
  const int count = AffordableLandmarks(open);
  if (count == 0) return;
  auto memory = resources_.budget.Reserve(Landmarks::BytesToBuild(open, count));
  if (!memory.has_value()) return;
  indexes.landmarks = Timed(resources_, IndexJob::kBuild, [&] {
    return Share(Landmarks::Build(*indexes.regions, count, stop_.get_token()), *std::move(memory));
  });
}

// One map takes at most half of what is left, which leaves room for its repairs and for other maps.
int Indexer::AffordableLandmarks(const grid::Bitboard& open) const {
  for (const int count : {16, 8, 4}) {
    if (Landmarks::BytesToBuild(open, count) <= resources_.budget.available() / 2) return count;
  }
  return 0;
}

}  // namespace keiro::world
