#include "server/route/view.h"

#include <utility>
#include <vector>

namespace keiro::route {

size_t Indexes::bytes() const {
  const auto bytes_of = [](const auto& index) { return index == nullptr ? 0 : index->bytes(); };
  return bytes_of(regions) + bytes_of(landmarks) + bytes_of(labels);
}

View::View(grid::Map map, grid::Rules rules, const Indexes& indexes)
    : board_(std::move(map), std::move(rules)), indexes_(indexes) {
  LayOutJumps();
  AdoptRegions(indexes.regions);
  CountUncovered();
  CountUnlabelled();
}

void View::MoveTo(const grid::Map& map, const Indexes& indexes) {
  const grid::Board::Moved moved = board_.MoveTo(map);
  const bool few = std::ssize(moved.flipped) <= ManyCells();
  const Indexes old = std::exchange(indexes_, indexes);

  if (few) {
    FollowJumps(moved);
  } else {
    LayOutJumps();
  }

  if (few && indexes.regions == old.regions && regions_->added() <= ManyCells()) {
    FollowRegions(moved);
  } else {
    AdoptRegions(indexes.regions);
  }

  if (indexes.landmarks != old.landmarks) {
    CountUncovered();
  } else if (indexes.landmarks != nullptr) {
    FollowLandmarks(moved);
  }

  if (indexes.labels != old.labels) {
    CountUnlabelled();
  } else if (indexes.labels != nullptr) {
    for (const grid::Node node : moved.flipped) {
      unlabelled_ += indexes.labels->open().Has(node) != board_.open().Has(node) ? 1 : -1;
    }
  }
}

void View::LayOutJumps() {
  if (!board_.weights().uniform()) return;
  if (board_.rules().motion == grid::Motion::kOnFloors) jumps_.emplace(board_);
  if (board_.rules().motion == grid::Motion::kFlying) clutter_.emplace(board_.ways());
}

void View::FollowJumps(const grid::Board::Moved& moved) {
  for (const grid::Node node : moved.flipped) {
    if (jumps_.has_value()) jumps_->Update(board_, board_.layout().CellOf(node));
    if (clutter_.has_value())
      clutter_->Update(board_.ways().VoxelOf(node), board_.open().Has(node));
  }
  for (const grid::Node node : moved.relinked) {
    if (jumps_.has_value()) jumps_->Update(board_, board_.layout().CellOf(node));
  }
}

void View::FollowRegions(const grid::Board::Moved& moved) {
  bool links_opened = !moved.relinked.empty();
  for (const grid::Node node : moved.flipped) {
    regions_split_ |= !board_.ways().room().Has(node);
    if (!board_.ways().room().Has(node)) continue;
    regions_->Add(node);
    links_opened |= board_.ways().IsLinkEnd(node);
  }
  if (links_opened) JoinLinkedRegions();
}

void View::JoinLinkedRegions() {
  for (const grid::LinkGraph::Arc& arc : board_.ways().links().arcs())
    regions_->Join(arc.from, arc.to);
}

void View::AdoptRegions(std::shared_ptr<const grid::RegionLabels> labels) {
  const grid::Bitboard& room = board_.ways().room();
  if (labels == nullptr || room.CountMissingFrom(labels->open()) > ManyCells() / 2) {
    labels = std::make_shared<const grid::RegionLabels>(board_.ways());
  }
  regions_.emplace(labels);
  regions_split_ = labels->open().CountMissingFrom(room) > 0;
  room.ForEachMissingFrom(labels->open(), [&](grid::Node node) { regions_->Add(node); });
  JoinLinkedRegions();
}

void View::FollowLandmarks(const grid::Board::Moved& moved) {
  const grid::Ways& covered = indexes_.landmarks->ways();
  for (const grid::Node node : moved.flipped) {
    if (!covered.open().Has(node)) uncovered_ += board_.open().Has(node) ? 1 : -1;
  }
  for (const auto [node, old_grade] : moved.regraded) {
    const grid::Grade grade = covered.grades()[node];
    uncovered_ += static_cast<int>(board_.ways().grades()[node] < grade) -
                  static_cast<int>(old_grade < grade);
  }
  if (!moved.relinked.empty()) links_covered_ = covered.links().Covers(board_.ways().links());
}

void View::CountUncovered() {
  const presearch::Landmarks* landmarks = indexes_.landmarks.get();
  uncovered_ = landmarks == nullptr ? 0 : board_.ways().CountCheaperThan(landmarks->ways());
  links_covered_ = landmarks == nullptr || landmarks->ways().links().Covers(board_.ways().links());
}

void View::CountUnlabelled() {
  const presearch::Labels* labels = indexes_.labels.get();
  unlabelled_ = labels == nullptr ? 0
                                  : board_.open().CountMissingFrom(labels->open()) +
                                        labels->open().CountMissingFrom(board_.open());
}

}  // namespace keiro::route
