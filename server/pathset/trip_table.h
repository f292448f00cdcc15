#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/footing.h"
#include "server/grid/map.h"
#include "server/pathset/errand.h"
#include "server/pathset/history.h"
#include "server/pathset/path_index.h"
#include "server/pathset/scratch.h"
#include "server/pathset/trip.h"
#include "server/route/view.h"

namespace keiro::pathset {

// A trip or an errand, as it stands. It lasts until its table next changes.
struct Course {
  grid::Cell start;
  grid::Cell goal;
  route::Answer answer;
  uint64_t searches = 0;  // How many times it was planned afresh.
};

// Many trips on one map, under one profile, where an edit costs only the trips that it may affect.
//
// A wall finds the paths that it cuts through an index. An opening can help from far away, so it is
// tried against every trip's ends and cost, and only those that no bound clears are searched. A
// door that shut after a trip was last searched cannot help it by opening again.
//
// A trip that has a wish, or whose rules are not plain, is an Errand. Not thread-safe.
class TripTable {
 public:
  explicit TripTable(grid::Map map) : map_(std::move(map)) {}

  // These take effect at the next Update.
  Slot Add(grid::Cell start, grid::Cell goal);
  void MoveStart(Slot slot, grid::Cell start) { Disturb(slot).start = start; }
  void MoveGoal(Slot slot, grid::Cell goal) { Disturb(slot).goal = goal; }

  void SetWish(Slot slot, std::shared_ptr<const Wish> wish);  // Null for none.
  void Remove(Slot slot);

  const std::shared_ptr<const Wish>& WishOf(Slot slot) const { return rows_[slot].wish; }

  // Makes every trip exact on `view`, and reports each one that had to do something. A path that
  // would take the table past `most_bytes` is given up, as is one whose search is refused memory.
  //
  // Any other interrupt leaves the table behind: the next Update does the rest, and until then
  // those trips say kLimitReached.
  void Update(const route::View& view, size_t most_bytes, Scratch& scratch,
              absl::FunctionRef<void(Slot, Repair)> repaired);

  // Whether any path has been given up while the process was short of memory.
  bool starved() const { return starved_; }
  // Has the next Update plan those again.
  void RetryStarved();

  bool behind() const { return behind_; }

  Course CourseOf(Slot slot) const;
  // The errand, or null if it is the trip.
  const Errand* ErrandOf(Slot slot) const { return rows_[slot].errand.get(); }
  const Trip& operator[](Slot slot) const { return rows_[slot].trip; }

  // The trips whose paths are new. They are not in the index, so that one which changes all the
  // time costs no more than its searches, and every edit looks at each of them. None while it is
  // behind, when none can be settled. An errand has nothing to settle.
  std::span<const Slot> unsettled() const { return behind_ ? std::span<const Slot>() : unsettled_; }

  // Indexes a trip, and builds its set unless it has one. `view` is that of the last Update.
  void Settle(Slot slot, const route::View& view, size_t most_set_bytes, Scratch& scratch);

  // Builds a trip's set unless it has a complete one that no opening can have added paths to.
  void Complete(Slot slot, const route::View& view, size_t most_set_bytes, Scratch& scratch);

  // Those of the last Update, which must have been one.
  const grid::Rules& rules() const { return *rules_; }
  size_t bytes() const;

  // The least that a trip adds to bytes().
  static constexpr size_t BytesPerTrip() { return sizeof(Row) + sizeof(Record); }

 private:
  static constexpr uint32_t kSettled = ~uint32_t{0};

  struct Row {
    // Calls `use` with its errand, if it has one, and otherwise with its trip.
    template <typename Self, typename Use>
    static auto Visit(Self& row, Use use) {
      return row.errand != nullptr ? use(*row.errand) : use(row.trip);
    }
    size_t bytes() const;

    Trip trip;
    std::unique_ptr<Errand> errand;
    std::shared_ptr<const Wish> wish;
    uint64_t searches = 0;  // 0 in a free row, and in one that has yet to be planned.
    grid::Cell start;       // As last asked for.
    grid::Cell goal;
    Doubts doubts;
    bool disturbed = false;
    bool outdated = false;  // Its rules or its wish have changed.
    bool starved = false;
    uint32_t unsettled_index = kSettled;
    Time set_built = 0;
  };

  // What an opening is tried against, packed apart so that the scan is quick.
  struct Record {
    grid::Cell start;
    grid::Cell goal;
    grid::Cost cost = 0;  // To beat.
    Time proven = 0;      // See History.
  };

  Row& Disturb(Slot slot);
  void Unsettle(Slot slot);
  void LeaveUnsettled(Slot slot);
  void Follow(const route::View& view, Scratch& scratch);
  // Returns false if it was interrupted, and then the row is still disturbed.
  bool UpdateRow(Slot slot, const route::View& view, size_t most_bytes, Scratch& scratch,
                 absl::FunctionRef<void(Slot, Repair)> repaired);
  void Renew(Slot slot, const grid::Rules& rules);
  void BuildSet(Row& row, const route::View& view, size_t most_bytes, Scratch& scratch);
  void DoubtCutPaths(std::span<const grid::TileCells> flips);
  void DoubtBeatenPaths(const route::View& view, std::span<const Opened> opened, Scratch& scratch);

  grid::Map map_;
  std::optional<grid::Rules> rules_;
  History history_;

  std::vector<Row> rows_;
  std::vector<Record> records_;
  std::vector<Slot> free_;
  std::vector<Slot> disturbed_;
  std::vector<Slot> unsettled_;
  PathIndex index_;
  size_t trip_bytes_ = 0;
  size_t errands_ = 0;
  bool behind_ = false;
  bool starved_ = false;
};

}  // namespace keiro::pathset
