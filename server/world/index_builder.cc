#include "server/world/index_builder.h"

#include <algorithm>
#include <utility>

namespace keiro::world {
namespace {

using presearch::Landmarks;
using presearch::Oracle;

// All of a profile's indexes take at most this much for each cell, unless the map is small.
constexpr size_t kMostBytesPerCell = 100;
constexpr size_t kSmallIndexBytes = 1 << 20;

// Labels are given up after this many steps for each open cell, or this many in all.
constexpr int64_t kLabelStepsPerCell = 2500;
constexpr int64_t kMostLabelSteps = 5'000'000'000;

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
  const grid::Map& map;
  const std::stop_token& stop;
  grid::Board board = builder.views_.Open(map)->board();
  route::Indexes indexes = builder.views_.indexes();
  IndexPlan::Costs costs = {};

  void Publish() const { builder.views_.Publish(map, indexes); }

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

IndexPlan::Costs IndexBuilder::Do(Chore chore, const grid::Map& map, const std::stop_token& stop,
                                  const std::stop_token& stop_labels) {
  Work work = {*this, map, stop};
  const grid::Bitboard& open = work.board.open();
  if (chore != Chore::kLabel) {
    work.costs.catch_up = work.Run(IndexJob::kRegions, [&] {
      work.indexes.regions = std::make_shared<const grid::RegionLabels>(open, work.board.rule());
    });
    if (!open_lately_.has_value()) open_lately_ = open;
    *open_lately_ |= open;
  }
  if (!work.board.weights().uniform()) return work.costs;

  if (chore == Chore::kRenew) Renew(work);
  if ((chore == Chore::kEverything && open != built_on_) ||
      (chore != Chore::kLabel && !Repair(work))) {
    BuildLandmarks(work, *work.indexes.regions);
    open_lately_ = open;
  }
  if (chore == Chore::kLabel || chore == Chore::kEverything) BuildLabels(work, stop_labels);
  return work.costs;
}

// Makes the landmarks cover the board, unless building them afresh would be better.
bool IndexBuilder::Repair(Work& work) {
  std::shared_ptr<const Landmarks>& landmarks = work.indexes.landmarks;
  if (landmarks == nullptr) return false;
  const grid::Bitboard& open = work.board.open();
  const int64_t missing = open.CountMissingFrom(landmarks->covered());
  if (missing == 0) return true;
  if (missing > landmarks->covered().Count() / 4) return false;

  grid::Bitboard both = open;
  both |= landmarks->covered();
  auto memory = resources_.budget.Reserve(Landmarks::BytesToBuild(both, landmarks->count()));
  if (!memory.has_value()) return false;
  built_on_.reset();
  *work.costs.catch_up += work.Run(IndexJob::kRepair, [&] {
    landmarks = Share(landmarks->Repair(open, work.stop), *std::move(memory));
  });
  return true;
}

// Doors that keep opening stay covered, and cells that have stayed closed are let go.
void IndexBuilder::Renew(Work& work) {
  const grid::RegionLabels regions(std::exchange(*open_lately_, work.board.open()),
                                   work.board.rule());
  if (regions.open() != built_on_) BuildLandmarks(work, regions);
}

void IndexBuilder::BuildLandmarks(Work& work, const grid::RegionLabels& regions) {
  // The old landmarks serve meanwhile, if there is room for both.
  const int old_count = work.indexes.landmarks == nullptr ? 0 : work.indexes.landmarks->count();
  work.indexes.landmarks = nullptr;
  if (AffordableLandmarks(regions.open()) < old_count) work.Publish();
  built_on_.reset();

  const int count = AffordableLandmarks(regions.open());
  auto memory = resources_.budget.Reserve(Landmarks::BytesToBuild(regions.open(), count));
  if (count == 0 || !memory.has_value()) return;
  work.costs.landmarks = work.Run(IndexJob::kLandmarks, [&] {
    work.indexes.landmarks = Share(Landmarks::Build(regions, count, work.stop), *std::move(memory));
  });
  built_on_ = regions.open();
}

void IndexBuilder::BuildLabels(Work& work, const std::stop_token& stop) {
  const grid::Bitboard& open = work.board.open();
  if (work.indexes.labels != nullptr) {
    if (work.indexes.labels->open() == open) return;
    work.indexes.labels = nullptr;
    work.Publish();
  }
  const size_t limit = kSmallIndexBytes + kMostBytesPerCell * open.layout().extent().cells();
  // A build holds its labels twice for a moment, and leaves half of the budget to others.
  const size_t room =
      std::min(limit - std::min(limit, work.indexes.bytes()), resources_.budget.available() / 4);
  auto memory = resources_.budget.Reserve(2 * room);
  if (!memory.has_value()) return;
  const int64_t steps = std::min(kLabelStepsPerCell * open.Count(), kMostLabelSteps);
  work.costs.labels = work.Run(IndexJob::kLabels, [&] {
    work.indexes.labels = Share(Oracle::Build(work.board, {steps, room, stop}), *std::move(memory));
  });
  work.costs.labels_cancelled = stop.stop_requested();
}

// One map takes at most half of what is left, which leaves room for its repairs and for other maps.
int IndexBuilder::AffordableLandmarks(const grid::Bitboard& open) const {
  for (const int count : {16, 8, 4}) {
    if (Landmarks::BytesToBuild(open, count) <= resources_.budget.available() / 2) return count;
  }
  return 0;
}

}  // namespace keiro::world
