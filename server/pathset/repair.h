#pragma once

namespace keiro::pathset {

// What a trip had to do to stay shortest, from least to most.
enum class Repair {
  kNone,
  kChecked,   // An opening might have helped, so it searched, and its path was still shortest.
  kAdvanced,  // Its start moved along its own path.
  kSurvivor,  // It took another path of its set, or a part of its own, with no search.
  kPlanned,   // It was planned afresh.
};

// What may have happened to the map since a trip was last updated.
struct Doubts {
  bool cut = false;       // A move of its path changed, or one of its ends opened or closed.
  bool shortcut = false;  // A cheaper move may have made a shorter way.
};

}  // namespace keiro::pathset
