#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "keiro/cell.h"
#include "keiro/v1/session_service.pb.h"

namespace keiro {

// What happened in one game tick, for SessionGroup::Tick or TickQueue::Submit.
//
// Whatever the order of the calls, the parts apply in the order declared here. Sessions and targets
// are named by the game's own ids, each kind apart from the other.
class TickBuilder {
 public:
  // Adds a change to the tick's one edit of the map.
  TickBuilder& Edit(const v1::Change& change);

  // Places or moves a target: a goal that many sessions share.
  TickBuilder& PlaceTarget(uint64_t target, Cell cell);

  // These open a session, or move it if it is open already.
  TickBuilder& Open(uint64_t id, Cell start, Cell goal);
  TickBuilder& Follow(uint64_t id, Cell start, uint64_t target);

  TickBuilder& MoveStart(uint64_t id, Cell start);

  // A session that followed a target stops following it.
  TickBuilder& MoveGoal(uint64_t id, Cell goal);

  TickBuilder& Close(uint64_t id);

  // Its followers keep their last goal.
  TickBuilder& RemoveTarget(uint64_t target);

  // Leaves out of the reply the sessions whose starts only advanced along their own paths.
  TickBuilder& OmitAdvances();

  // The request, less its group and revision, or the first part that could not be put in it.
  absl::StatusOr<v1::TickRequest> Build() const;

 private:
  v1::OpenSession& AddOpen(uint64_t id, Cell start);
  TickBuilder& AddMove(uint64_t id, Cell cell, v1::Moves& moves);

  v1::TickRequest request_;
  absl::Status error_;
};

}  // namespace keiro
