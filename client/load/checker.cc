#include "client/load/checker.h"

#include <utility>

#include "absl/random/distributions.h"
#include "absl/strings/str_format.h"
#include "client/check/judge.h"

namespace keiro::load {
namespace {

constexpr size_t kFaultsKept = 10;

check::Point ToPoint(Cell cell) { return {cell.x, cell.y}; }

// What is wrong with an answer. Empty if it is right.
std::string FaultOf(const Answer& answer, const check::PlainGrid& grid) {
  check::Answer given = {static_cast<check::Status>(answer.path.status()), answer.path.cost()};
  for (const Cell cell : Waypoints(answer.path)) given.waypoints.push_back(ToPoint(cell));
  return Judge(grid, {ToPoint(answer.trip.start), {{ToPoint(answer.trip.goal)}}}, given);
}

}  // namespace

void Checker::Add(Kind kind, Answer answer, uint64_t acknowledged) {
  std::vector<Answer>& sample = samples_[kind];
  if (answer.version < acknowledged) {
    Record(kind, answer, absl::StrFormat("stale: version %d had been made", acknowledged));
  } else if (answer.version > doors_.version() + 1) {
    Record(kind, answer, "no edit made that version");
  } else if (const auto slot = absl::Uniform<uint64_t>(random_, 0, ++seen_[kind]);
             sample.size() < sample_size_) {
    sample.push_back(std::move(answer));
  } else if (slot < sample_size_) {  // Reservoir sampling.
    sample[slot] = std::move(answer);
  }
}

Verdict Checker::Finish(const std::function<bool()>& go_on) && {
  for (size_t i = 0; i < sample_size_ && (i == 0 || go_on()); ++i) {
    for (const Kind kind : kKinds) {
      if (i >= samples_[kind].size()) continue;
      const Answer& answer = samples_[kind][i];
      Record(kind, answer, FaultOf(answer, doors_.GridAt(answer.version)));
    }
  }
  return std::move(verdict_);
}

void Checker::Record(Kind kind, const Answer& answer, const std::string& fault) {
  ++verdict_.checked[kind];
  if (fault.empty() || ++verdict_.wrong > kFaultsKept) return;
  const auto [start, goal] = answer.trip;
  verdict_.faults.push_back(absl::StrFormat("%s %d,%d to %d,%d at version %d: %s", kKindNames[kind],
                                            start.x, start.y, goal.x, goal.y, answer.version,
                                            fault));
}

}  // namespace keiro::load
