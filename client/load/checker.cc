#include "client/load/checker.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/load/pace.h"

namespace keiro::load {
namespace {

constexpr size_t kFaultsKept = 10;
constexpr std::chrono::seconds kTimePerActivity{5};

}  // namespace

Checker::Checker(const std::vector<Activity>& activities, size_t sample_size)
    : sample_size_(sample_size) {
  for (const Activity& activity : activities) samples_.push_back({activity.name});
  verdict_.checked.resize(activities.size());
}

void Checker::Add(size_t activity, Reply reply) {
  if (!reply.fault.empty()) return Record(activity, reply.fault);
  if (!reply.check) return;
  Sample& sample = samples_[activity];
  const auto slot = absl::Uniform<uint64_t>(random_, 0, ++sample.seen);  // Reservoir sampling.
  if (sample.checks.size() < sample_size_) {
    sample.checks.push_back(std::move(reply.check));
  } else if (slot < sample_size_) {
    sample.checks[slot] = std::move(reply.check);
  }
}

Verdict Checker::Finish(const std::function<bool()>& go_on) && {
  for (size_t activity = 0; activity < samples_.size(); ++activity) {
    std::vector<Check>& checks = samples_[activity].checks;
    std::ranges::shuffle(checks, random_);  // In case time runs out.
    const Clock::time_point limit = Clock::now() + kTimePerActivity;
    for (const Check& check : checks) {
      Record(activity, check());
      if (Clock::now() > limit || !go_on()) break;
    }
  }
  return std::move(verdict_);
}

void Checker::Record(size_t activity, const std::string& fault) {
  ++verdict_.checked[activity];
  if (!fault.empty() && ++verdict_.wrong <= kFaultsKept)
    verdict_.faults.push_back(absl::StrCat(samples_[activity].name, ": ", fault));
}

}  // namespace keiro::load
