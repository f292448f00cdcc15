#include "keiro/tick_builder.h"

namespace keiro {

TickBuilder& TickBuilder::Edit(const v1::Change& change) {
  *request_.add_changes() = change;
  return *this;
}

TickBuilder& TickBuilder::KeepConnected(const v1::Connection& connection) {
  *request_.add_keep_connected() = connection;
  return *this;
}

TickBuilder& TickBuilder::PlaceTarget(uint64_t target, Cell cell) {
  return AddMove(target, cell, *request_.mutable_targets());
}

TickBuilder& TickBuilder::Open(uint64_t id, Cell start, Cell goal, const v1::Terms& terms) {
  *AddOpen(id, start, terms).mutable_goal() = ToProto(goal);
  return *this;
}

TickBuilder& TickBuilder::OpenToAny(uint64_t id, Cell start, const Goals& goals,
                                    const v1::Terms& terms) {
  *AddOpen(id, start, terms).mutable_goals() = ToProto(goals);
  return *this;
}

TickBuilder& TickBuilder::Follow(uint64_t id, Cell start, uint64_t target, const v1::Terms& terms) {
  AddOpen(id, start, terms).set_target(target);
  return *this;
}

TickBuilder& TickBuilder::MoveStart(uint64_t id, Cell start) {
  return AddMove(id, start, *request_.mutable_starts());
}

TickBuilder& TickBuilder::MoveGoal(uint64_t id, Cell goal) {
  return AddMove(id, goal, *request_.mutable_goals());
}

TickBuilder& TickBuilder::Close(uint64_t id) {
  request_.add_closes(id);
  return *this;
}

TickBuilder& TickBuilder::RemoveTarget(uint64_t target) {
  request_.add_remove_targets(target);
  return *this;
}

TickBuilder& TickBuilder::OmitAdvances() {
  request_.set_omit_advances(true);
  return *this;
}

TickBuilder& TickBuilder::RequestId(const std::string& id) {
  request_.set_request_id(id);
  return *this;
}

v1::OpenSession& TickBuilder::AddOpen(uint64_t id, Cell start, const v1::Terms& terms) {
  v1::OpenSession& open = *request_.add_opens();
  open.set_id(id);
  *open.mutable_start() = ToProto(start);
  if (terms.ByteSizeLong() != 0) *open.mutable_terms() = terms;
  return open;
}

TickBuilder& TickBuilder::AddMove(uint64_t id, Cell cell, v1::Moves& moves) {
  moves.add_ids(id);
  Pack(cell, *moves.mutable_cells());
  return *this;
}

}  // namespace keiro
