#pragma once

#include <cstdint>
#include <string>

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

  // Refuses the whole tick if its edit would leave this trip with no path. See ErrorCutOff.
  TickBuilder& KeepConnected(const v1::Connection& connection);

  // Places or moves a target: a goal that many sessions share.
  TickBuilder& PlaceTarget(uint64_t target, Cell cell);

  // These open a session, or move it if it is open already. `terms` hold until it is opened again.
  TickBuilder& Open(uint64_t id, Cell start, Cell goal, const v1::Terms& terms = {});
  TickBuilder& OpenToAny(uint64_t id, Cell start, const Goals& goals, const v1::Terms& terms = {});
  TickBuilder& Follow(uint64_t id, Cell start, uint64_t target, const v1::Terms& terms = {});

  TickBuilder& MoveStart(uint64_t id, Cell start);

  // Replaces all of its goals. A session that followed a target stops following it.
  TickBuilder& MoveGoal(uint64_t id, Cell goal);

  TickBuilder& Close(uint64_t id);

  // Its followers keep their last goal.
  TickBuilder& RemoveTarget(uint64_t target);

  // Leaves out of the reply the sessions whose starts only advanced along their own paths.
  TickBuilder& OmitAdvances();

  // As EditOptions::request_id, for the tick's edit.
  TickBuilder& RequestId(const std::string& id);

  // The request, less its group and revision.
  const v1::TickRequest& request() const { return request_; }

 private:
  v1::OpenSession& AddOpen(uint64_t id, Cell start, const v1::Terms& terms);
  TickBuilder& AddMove(uint64_t id, Cell cell, v1::Moves& moves);

  v1::TickRequest request_;
};

}  // namespace keiro
