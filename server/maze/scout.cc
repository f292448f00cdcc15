// Keiro's strategy: always walk, by the shortest known way, to the nearest room worth entering.
//
// Until the exit is found every new room is, and the more so the nearer it lies to the faces and
// edges of the chart's box, since exits mostly lie in an outer wall.
//
// After that it searches from both ends, as BAE* does. A shorter route would have a first and a
// last room that have not been entered. Give such a room a *level* for each end: twice its known
// distance from that end, plus how much farther it is from the other end than from that one, with
// no walls. The route is then at least half as long as the first room's level for the start and the
// last room's for the exit together. So the scout enters the rooms of the lowest levels, until the
// least two leave no shorter route possible.

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "server/grid/random.h"
#include "server/maze/tactics.h"
#include "server/search/interrupt.h"

namespace keiro::maze {
namespace {

// It walks this much farther for a room that lies one layer nearer a face, within so many layers.
constexpr int kStepsPerLayer = 4;
constexpr int kLayers = 4;
// A survey reads the whole chart, so the next is due when that has grown by one part in this many.
constexpr int kGrowthPerSurvey = 16;

class Scout final : public Tactics {
 public:
  Scout(const Chart& chart, std::optional<Voxel> told, uint64_t seed)
      : chart_(chart), told_(told), random_(seed) {}

  void BeginTrip(Spot start, Spot exit) override {
    ends_[kStart].spot = start;
    ends_[kExit].spot = exit;
    Reconsider();
  }

  void Reconsider() override {
    plan_.clear();
    round_.reset();
    is_stale_ = true;
  }

  std::optional<Direction> Choose(Spot here) override {
    notes_.resize(chart_.size());
    if (std::exchange(is_stale_, false)) {
      for (Notes& notes : notes_) notes.is_dead_end = false;
      if (knows_exit()) Survey();
    }
    TakeNotes(here);
    if (plan_.empty()) knows_exit() ? PlanProof(here) : PlanSearch(here);
    if (plan_.empty()) return std::nullopt;
    const Direction step = plan_.back();
    plan_.pop_back();
    return step;
  }

 private:
  enum Side { kStart, kExit };

  struct End {
    Spot spot = kNowhere;
    Distances distances;  // Between surveys they may be too long, which only puts a room off.
  };

  // The rooms that it is entering.
  struct Round {
    Side side;
    int64_t level;  // And those below.
  };

  struct Notes {
    uint32_t search = 0;   // The last that reached it,
    uint32_t steps = 0;    // in so many steps,
    Direction by = kEast;  // of which this was the last.
    bool is_dead_end = false;
  };

  static Side Other(Side side) { return side == kStart ? kExit : kStart; }
  bool knows_exit() const { return ends_[kExit].spot != kNowhere; }
  int StepsTo(Side side, Spot spot) const {
    return StepsApart(chart_.place(spot), chart_.place(ends_[side].spot));
  }
  int64_t Level(Side side, Spot spot) const {
    return int64_t{2} * ends_[side].distances[spot] + StepsTo(Other(side), spot) -
           StepsTo(side, spot);
  }

  void TakeNotes(Spot here) {
    const Ways live = chart_.DoorsTo(here, [&](Spot next) { return !notes_[next].is_dead_end; });
    notes_[here].is_dead_end = std::popcount(live) <= 1 && here != ends_[kExit].spot;
    if (!round_.has_value()) return;
    Distances& distances = ends_[round_->side].distances;
    distances.resize(chart_.size(), kUnknownDistance);
    ForEachWay(live, [&](Direction door) {
      uint32_t& next = distances[chart_.Beyond(here, door)];
      next = std::min(next, distances[here] + 1);
    });
  }

  // Makes the distances exact. Then it goes on with its round, or chooses the next, or finds that
  // no shorter route is possible.
  void Survey() {
    surveyed_ = chart_.entered();
    const std::optional<Round> unfinished = std::exchange(round_, std::nullopt);
    for (End& end : ends_) chart_.Measure(end.spot, end.distances);
    std::array<std::vector<int64_t>, 2> levels;
    for (Spot spot = 0; spot < chart_.size(); ++spot) {
      if (chart_.IsEntered(spot) || ends_[kStart].distances[spot] == kUnknownDistance) continue;
      for (const Side side : {kStart, kExit}) levels[side].push_back(Level(side, spot));
    }
    if (levels[kStart].empty()) return;
    const std::array lowest = {std::ranges::min(levels[kStart]), std::ranges::min(levels[kExit])};
    // All routes have lengths of one parity, so a shorter one gains two steps.
    const int64_t best = ends_[kStart].distances[ends_[kExit].spot];
    const int64_t gap = 2 * (best - 2) - lowest[kStart] - lowest[kExit];
    if (gap < 0) return;
    if (unfinished.has_value() && lowest[unfinished->side] <= unfinished->level) {
      round_ = {unfinished->side, std::min(unfinished->level, lowest[unfinished->side] + gap)};
      return;
    }
    // Each round goes half as far again above the least level, so there are few however the maze
    // winds.
    const auto round_of = [&, least = StepsTo(kStart, ends_[kExit].spot)](Side side) {
      return Round{side, lowest[side] + std::min(gap, (lowest[side] - least) / 2)};
    };
    round_ = std::ranges::min(round_of(kStart), round_of(kExit), {}, [&](const Round& round) {
      return std::ranges::count_if(levels[round.side],
                                   [&](int64_t level) { return level <= round.level; });
    });
  }

  void PlanSearch(Spot here) {
    const auto is_new = [&](Spot spot) { return !chart_.IsEntered(spot); };
    if (told_.has_value()) {
      Seek(here, is_new, [&](Voxel place) { return StepsApart(place, *told_); });
      return;
    }
    Seek(here, is_new, [&, box = chart_.box()](Voxel place) {
      const auto [x, y, z] =
          Min(Min(place - box.least, box.most - place), {kLayers, kLayers, kLayers});
      // For the two nearest faces.
      return kStepsPerLayer * (x + y + z - std::max({x, y, z}));
    });
  }

  void PlanProof(Spot here) {
    const auto no_handicap = [](Voxel /*place*/) { return 0; };
    const auto is_in_round = [&](Spot spot) {
      return !chart_.IsEntered(spot) && Level(round_->side, spot) <= round_->level;
    };
    const auto seek_round = [&] {
      return round_.has_value() && Seek(here, is_in_round, no_handicap);
    };
    const bool survey_is_due = chart_.entered() - surveyed_ > surveyed_ / kGrowthPerSurvey;
    if (!survey_is_due && seek_round()) return;
    if (round_.has_value()) Survey();
    if (seek_round()) return;
    const auto is_exit = [&](Spot spot) { return spot == ends_[kExit].spot; };
    // If the maze has changed, the chart may show no way to the exit.
    if (!Seek(here, is_exit, no_handicap)) PlanSearch(here);
  }

  // Plans the way to the wanted room for which the steps to it and its `handicap` are least
  // together. It does not look beyond a room that has already lost. False if there is none.
  template <typename Wanted, typename Handicap>
  bool Seek(Spot here, Wanted wanted, Handicap handicap) {
    Spot best = kNowhere;
    uint32_t least = kUnknownDistance;
    int equals = 0;
    notes_[here].search = ++search_;
    notes_[here].steps = 0;
    queue_ = {here};
    for (size_t done = 0; done < queue_.size(); ++done) {
      const Spot spot = queue_[done];
      const uint32_t steps = notes_[spot].steps;
      const uint32_t cost = steps + handicap(chart_.place(spot));
      if (cost > least) continue;
      if (wanted(spot)) {
        equals = cost < least ? 1 : equals + 1;
        least = cost;
        if (random_.Below(equals) == 0) best = spot;
        continue;
      }
      ForEachWay(chart_.doors(spot), [&](Direction door) {
        Notes& next = notes_[chart_.Beyond(spot, door)];
        if (next.search == search_ || next.is_dead_end) return;
        next = {search_, steps + 1, door};
        queue_.push_back(chart_.Beyond(spot, door));
      });
    }
    search::Interrupt::Poll(std::ssize(queue_) /
                            4);  // It must finish, so this only counts the work.
    if (best == kNowhere) return false;
    for (Spot spot = best; spot != here; spot = chart_.Beyond(spot, Opposite(notes_[spot].by)))
      plan_.push_back(notes_[spot].by);
    return true;
  }

  const Chart& chart_;
  const std::optional<Voxel> told_;
  Random random_;
  std::array<End, 2> ends_;
  std::optional<Round> round_;
  int64_t surveyed_ = 0;  // How many rooms had been entered at the last survey.
  bool is_stale_ = true;
  std::vector<Notes> notes_;  // By spot.
  uint32_t search_ = 0;
  std::vector<Spot> queue_;
  std::vector<Direction> plan_;  // Backward.
};

}  // namespace

std::unique_ptr<Tactics> MakeScout(const Chart& chart, std::optional<Voxel> exit, uint64_t seed) {
  return std::make_unique<Scout>(chart, exit, seed);
}

}  // namespace keiro::maze
