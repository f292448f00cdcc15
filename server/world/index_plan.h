#pragma once

#include <cstdint>
#include <optional>

#include "server/world/background.h"

namespace keiro::world {

// Work on the indexes of one profile.
enum class Chore {
  kCatchUp,     // Fresh regions, and landmarks repaired to cover what has opened.
  kRenew,       // Landmarks built afresh, on the cells that have been open lately.
  kLabel,       // Hub labels, which last until the next edit.
  kEverything,  // Every index, as a fresh load of the same cells would have it.
};

// Decides when each chore is worth doing, from how often a map is edited and what its searches
// cost.
//
// A chore is bought once the searches that it would have sped up have cost twice what it does, so
// that work which the next edit undoes never costs much more than it saved. With few searches,
// chores still get a small share of the time. Not thread-safe.
class IndexPlan {
 public:
  struct Next {
    Chore chore;
    Clock::time_point due;
  };

  // It plans nothing until Demand, or until searches have cost as much as a build would.
  explicit IndexPlan(int64_t cells);

  // Takes over from the plan of the map that this one was forked from, whose indexes it now shares.
  // From then on it plans only the chores that searches have paid for, so a fork that is little
  // used takes no memory of its own.
  void Inherit(const IndexPlan& parent);

  // Someone wants every index now.
  void Demand() { demanded_ = true; }

  void Edited(Clock::time_point now);

  // `guided` is whether landmarks held.
  void Searched(Clock::duration cost, bool guided);

  // What to do next, if anything. One that is due at once has the earliest time that there is.
  std::optional<Next> Choose() const;

  // A chore begins, on the latest version.
  void Begin(Chore chore);

  // What the parts of a chore took, and when it ended. Parts that were not run are left out.
  struct Costs {
    std::optional<Clock::duration> catch_up = std::nullopt;
    std::optional<Clock::duration> landmarks = std::nullopt;
    std::optional<Clock::duration> labels = std::nullopt;
    bool labels_cancelled = false;
  };
  void End(const Costs& costs, Clock::time_point now);

 private:
  bool started_ = false;
  bool demanded_ = false;
  bool thrifty_ = false;

  // Whether an edit has come since each chore last began.
  bool behind_ = false;
  bool worn_ = false;
  bool unlabelled_ = false;
  bool incomplete_ = false;

  // The cost of searches.
  Clock::duration since_edit_ = {};
  Clock::duration unguided_since_edit_ = {};
  Clock::duration since_landmarks_ = {};

  // What each part took last time, or is guessed to.
  Clock::duration catch_up_cost_ = {};
  Clock::duration landmarks_cost_;
  Clock::duration labels_cost_;

  Clock::time_point last_edit_;
  Clock::time_point behind_since_;
  Clock::time_point rested_;
};

}  // namespace keiro::world
