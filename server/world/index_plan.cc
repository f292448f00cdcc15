#include "server/world/index_plan.h"

#include <algorithm>
#include <chrono>

namespace keiro::world {
namespace {

constexpr std::chrono::nanoseconds kBuildCostPerCell(200);
constexpr Clock::time_point kAtOnce = Clock::time_point::min();

// Catching up unasked gets a fiftieth of the time, but never waits long.
constexpr int kRestPerCatchUp = 50;
constexpr std::chrono::seconds kLongestRest(5);

// It also waits for a lull in the edits, which would undo it, but not for long.
constexpr std::chrono::milliseconds kLull(20);
constexpr std::chrono::seconds kLongestWaitForLull(1);

// A chore that the next edit may undo is bought when searches have cost this many times its price.
constexpr int kSearchingPerChore = 2;

// Worn landmarks are usually still good, so renewing them gets a tenth of the searches' time.
constexpr int kSearchingPerRenewal = 10;

// A map that is left alone gets everything, after a second and this many times what that takes.
constexpr int kQuietPerBuild = 10;

}  // namespace

IndexPlan::IndexPlan(int64_t cells)
    : landmarks_cost_(kBuildCostPerCell * cells), labels_cost_(landmarks_cost_) {}

void IndexPlan::Inherit(const IndexPlan& parent) {
  started_ = thrifty_ = true;
  behind_ |= parent.behind_;
  worn_ |= parent.worn_;
  unlabelled_ |= parent.unlabelled_;
  incomplete_ |= parent.incomplete_;
  catch_up_cost_ = parent.catch_up_cost_;
  landmarks_cost_ = parent.landmarks_cost_;
  labels_cost_ = parent.labels_cost_;
}

void IndexPlan::Edited(Clock::time_point now) {
  if (!behind_) behind_since_ = now;
  behind_ = worn_ = unlabelled_ = incomplete_ = true;
  since_edit_ = unguided_since_edit_ = {};
  last_edit_ = now;
}

void IndexPlan::Searched(Clock::duration cost, bool guided) {
  since_edit_ += cost;
  if (!guided) unguided_since_edit_ += cost;
  if (worn_ || !started_) since_landmarks_ += cost;
}

std::optional<IndexPlan::Next> IndexPlan::Choose() const {
  if (demanded_ || (!started_ && since_landmarks_ > landmarks_cost_))
    return Next{Chore::kEverything, kAtOnce};
  if (!started_) return std::nullopt;
  if (!incomplete_) {
    // Searches still go unguided if the budget had no room, and it may have by now.
    const bool starved = unguided_since_edit_ > kSearchingPerRenewal * landmarks_cost_;
    return starved ? std::optional(Next{Chore::kEverything, kAtOnce}) : std::nullopt;
  }
  if (behind_ && unguided_since_edit_ > kSearchingPerChore * catch_up_cost_)
    return Next{Chore::kCatchUp, kAtOnce};
  if (unlabelled_ && since_edit_ > kSearchingPerChore * labels_cost_)
    return Next{Chore::kLabel, kAtOnce};
  if (worn_ && since_landmarks_ > kSearchingPerRenewal * landmarks_cost_)
    return Next{Chore::kRenew, kAtOnce};
  if (thrifty_) {
    const bool paid = behind_ && since_edit_ > kSearchingPerRenewal * catch_up_cost_;
    return paid ? std::optional(Next{Chore::kCatchUp, kAtOnce}) : std::nullopt;
  }
  if (behind_)
    return Next{Chore::kCatchUp, std::max(rested_, std::min(last_edit_ + kLull,
                                                            behind_since_ + kLongestWaitForLull))};
  return Next{Chore::kEverything, last_edit_ + std::chrono::seconds(1) +
                                      kQuietPerBuild * (landmarks_cost_ + labels_cost_)};
}

void IndexPlan::Begin(Chore chore) {
  if (chore != Chore::kLabel) behind_ = false;
  if (chore == Chore::kLabel || chore == Chore::kEverything) unlabelled_ = false;
  if (chore == Chore::kRenew || chore == Chore::kEverything) {
    worn_ = false;
    since_landmarks_ = {};
  }
  if (chore == Chore::kEverything) {
    started_ = true;
    unguided_since_edit_ = {};
    demanded_ = incomplete_ = false;
  }
}

void IndexPlan::End(const Costs& costs, Clock::time_point now) {
  landmarks_cost_ = costs.landmarks.value_or(landmarks_cost_);
  if (costs.labels.has_value()) {
    labels_cost_ =
        costs.labels_cancelled ? std::max(labels_cost_, 2 * *costs.labels) : *costs.labels;
  }
  if (!costs.catch_up.has_value()) return;
  rested_ = now + std::min<Clock::duration>(kRestPerCatchUp * *costs.catch_up, kLongestRest);
  // Most repairs are small and a few cost as much as a build, so the price falls only slowly.
  catch_up_cost_ = std::max(
      {*costs.catch_up, catch_up_cost_ * 3 / 4, costs.landmarks.value_or(Clock::duration()) / 8});
}

}  // namespace keiro::world
