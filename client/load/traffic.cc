#include "client/load/traffic.h"

#include <utility>

namespace keiro::load {

size_t Traffic::Add(Activity activity) {
  if (!activity.apart) rate += activity.rate;
  activities.push_back(std::move(activity));
  return activities.size() - 1;
}

void Traffic::AddLane(size_t activity, double requests_per_second,
                      std::vector<Lane::Sender> senders) {
  lanes.push_back({requests_per_second, [activity](uint64_t /*request*/) { return activity; },
                   std::move(senders)});
}

void Traffic::AddSteady(const Activity& activity, std::vector<Lane::Sender> senders) {
  AddLane(Add(activity), activity.rate, std::move(senders));
}

absl::Status Announce(const Progress& progress, const std::string& step) {
  return progress(step) ? absl::OkStatus()
                        : absl::CancelledError("interrupted before the test began");
}

}  // namespace keiro::load
