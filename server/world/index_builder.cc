#include "server/world/index_builder.h"

#include <algorithm>
#include <utility>

namespace keiro::world {
namespace {

using presearch::Labels;
using presearch::Landmarks;

// All of a profile's indexes take at most this much for each cell, unless the map is small.
constexpr size_t kMostBytesPerCell = 100;
constexpr size_t kSmallIndexBytes = 1 << 20;

// Labels are given up after this many steps for each open cell, or this many in all.
constexpr int64_t kLabelStepsPerCell = 2500;
constexpr int64_t kMostLabelSteps = 5'000'000'000;

// Links make labels longer, so the limits for each cell are this many times as high.
constexpr int kLinkedScale = 3;

size_t MostBytesFor(const grid::Ways& ways) {
  return kSmallIndexBytes + kMostBytesPerCell * ways.shape().cells();
}

// Shares an index, which counts against the budget for as long as anything holds it.
template <typename Index>
std::shared_ptr<const Index> Share(std::optional<Index> index, MemoryBudget::Reservation memory) {
  if (!index.has_value()) return nullptr;
  memory.ShrinkTo(index->bytes());
  const auto held = std::make_shared<std::pair<MemoryBudget::Reservation, Index>>(
      std::move(memory), *std::move(index));
  return {held, &held->second};
}

}  // namespace

struct IndexBuilder::Work {
  IndexBuilder& builder;
  const grid::Board& board;
  route::Indexes indexes;
  IndexBuilder::Publish publish;
  const std::stop_token& stop;
  IndexPlan::Costs costs = {};

  void Publish() const { publish(indexes); }

  bool HasFreshLandmarks(const grid::Ways& ways) const {
    return !builder.repaired_ && indexes.landmarks != nullptr && indexes.landmarks->ways() == ways;
  }

  // Runs a job, publishes what it made, and returns how long it took.
  template <typename Job>
  Clock::duration Run(IndexJob kind, Job job) {
    const Clock::time_point begin = Clock::now();
    job();
    Publish();
    const Clock::duration took = Clock::now() - begin;
    if (builder.resources_.on_job) builder.resources_.on_job(kind, took);
    return took;
  }
};

IndexPlan::Costs IndexBuilder::Do(Chore chore, const grid::Board& board, route::Indexes indexes,
                                  Publish publish, const std::stop_token& stop,
                                  const std::stop_token& stop_labels) {
  Work work = {*this, board, std::move(indexes), publish, stop};
  const grid::Ways& ways = board.ways();
  if (chore != Chore::kLabel) {
    work.costs.catch_up = work.Run(IndexJob::kRegions, [&] {
      work.indexes.regions = std::make_shared<const grid::RegionLabels>(ways);
    });
  }
  if (board.rules().motion != grid::Motion::kOnFloors) return work.costs;

  if (chore != Chore::kLabel) {
    if (!lately_.has_value()) lately_ = ways;
    lately_->Absorb(ways);
  }
  if (chore == Chore::kRenew) Renew(work);
  if ((chore == Chore::kEverything && !work.HasFreshLandmarks(ways)) ||
      (chore != Chore::kLabel && !Repair(work))) {
    BuildLandmarks(work, ways, *work.indexes.regions);
    lately_ = ways;
  }
  if (work.indexes.landmarks == nullptr) lately_.reset();
  if ((chore == Chore::kLabel || chore == Chore::kEverything) && board.weights().uniform())
    BuildLabels(work, stop_labels);
  return work.costs;
}

// Makes the landmarks cover the board, unless building them afresh would be better.
bool IndexBuilder::Repair(Work& work) {
  std::shared_ptr<const Landmarks>& landmarks = work.indexes.landmarks;
  if (landmarks == nullptr) return false;
  const grid::Ways& ways = work.board.ways();
  const int64_t missing = ways.CountCheaperThan(landmarks->ways());
  if (missing == 0 && landmarks->ways().links().Covers(ways.links())) return true;
  if (missing > landmarks->covered().Count() / 4) return false;

  grid::Ways both = ways;
  both.Absorb(landmarks->ways());
  auto memory = resources_.budget.Reserve(Landmarks::BytesToBuild(both, landmarks->count()));
  if (!memory.has_value()) return false;
  repaired_ = true;
  *work.costs.catch_up += work.Run(IndexJob::kRepair, [&] {
    landmarks = Share(landmarks->Repair(ways, work.stop), *std::move(memory));
  });
  return true;
}

// Doors that keep opening stay covered, and cells that have stayed closed are let go.
void IndexBuilder::Renew(Work& work) {
  const grid::Ways ways = std::exchange(*lately_, work.board.ways());
  if (!work.HasFreshLandmarks(ways)) BuildLandmarks(work, ways, grid::RegionLabels(ways));
}

void IndexBuilder::BuildLandmarks(Work& work, const grid::Ways& ways,
                                  const grid::RegionLabels& regions) {
  // The old landmarks serve meanwhile, if there is room for both.
  const int old_count = work.indexes.landmarks == nullptr ? 0 : work.indexes.landmarks->count();
  work.indexes.landmarks = nullptr;
  if (AffordableLandmarks(ways) < old_count) work.Publish();

  const int count = AffordableLandmarks(ways);
  auto memory = resources_.budget.Reserve(Landmarks::BytesToBuild(ways, count));
  if (count == 0 || !memory.has_value()) return;
  work.costs.landmarks = work.Run(IndexJob::kLandmarks, [&] {
    work.indexes.landmarks =
        Share(Landmarks::Build(ways, regions, count, work.stop), *std::move(memory));
  });
  repaired_ = false;
}

void IndexBuilder::BuildLabels(Work& work, const std::stop_token& stop) {
  const grid::Bitboard& open = work.board.open();
  if (work.indexes.labels != nullptr) {
    if (work.indexes.labels->open() == open &&
        work.indexes.labels->links().IsCopyOf(work.board.map().links()))
      return;
    work.indexes.labels = nullptr;
    work.Publish();
  }
  const int scale = work.board.rules().linked ? kLinkedScale : 1;
  const size_t limit = scale * MostBytesFor(work.board.ways());
  // A build holds its labels twice for a moment, and leaves half of the budget to others.
  const size_t room =
      std::min(limit - std::min(limit, work.indexes.bytes()), resources_.budget.available() / 4);
  auto memory = resources_.budget.Reserve(2 * room);
  if (!memory.has_value()) return;
  const int64_t steps = std::min(kLabelStepsPerCell * open.Count() * scale, kMostLabelSteps);
  work.costs.labels = work.Run(IndexJob::kLabels, [&] {
    work.indexes.labels = Share(Labels::Build(work.board, {steps, room, stop}), *std::move(memory));
  });
  work.costs.labels_cancelled = stop.stop_requested();
}

// One map takes at most half of what is left, which leaves room for its repairs and for other maps.
int IndexBuilder::AffordableLandmarks(const grid::Ways& ways) const {
  const size_t room = std::min(resources_.budget.available() / 2, MostBytesFor(ways));
  for (const int count : {16, 8, 4}) {
    if (Landmarks::BytesToBuild(ways, count) <= room) return count;
  }
  return 0;
}

}  // namespace keiro::world
