#include "keiro/tick_builder.h"

#include "keiro/connection.h"

namespace keiro {

TickBuilder& TickBuilder::Edit(const v1::Change& change) {
  error_.Update(CheckUtf8(change));
  *request_.add_changes() = change;
  return *this;
}

TickBuilder& TickBuilder::PlaceTarget(uint64_t target, Cell cell) {
  return AddMove(target, cell, *request_.mutable_targets());
}

TickBuilder& TickBuilder::Open(uint64_t id, Cell start, Cell goal) {
  *AddOpen(id, start).mutable_goal() = ToProto(goal);
  return *this;
}

TickBuilder& TickBuilder::Follow(uint64_t id, Cell start, uint64_t target) {
  AddOpen(id, start).set_target(target);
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

absl::StatusOr<v1::TickRequest> TickBuilder::Build() const {
  if (!error_.ok()) return error_;
  return request_;
}

v1::OpenSession& TickBuilder::AddOpen(uint64_t id, Cell start) {
  v1::OpenSession& open = *request_.add_opens();
  open.set_id(id);
  *open.mutable_start() = ToProto(start);
  return open;
}

TickBuilder& TickBuilder::AddMove(uint64_t id, Cell cell, v1::Moves& moves) {
  moves.add_ids(id);
  error_.Update(Pack(cell, *moves.mutable_cells()));
  return *this;
}

}  // namespace keiro
