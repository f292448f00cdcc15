#include "server/route/view.h"

#include <utility>
#include <vector>

namespace keiro::route {

size_t Indexes::bytes() const {
  const auto bytes_of = [](const auto& index) { return index == nullptr ? 0 : index->bytes(); };
  return bytes_of(regions) + bytes_of(landmarks) + bytes_of(labels);
}

View::View(grid::Map map, const grid::Profile& profile, const Indexes& indexes)
    : board_(std::move(map), profile), jumps_(board_), indexes_(indexes) {
  AdoptRegions(indexes.regions);
  CountUncovered();
  CountUnlabelled();
}

void View::MoveTo(const grid::Map& map, const Indexes& indexes) {
  const std::vector<grid::Node> flipped = board_.MoveTo(map);
  const bool few = std::ssize(flipped) <= ManyCells();
  const Indexes old = std::exchange(indexes_, indexes);

  if (few) {
    for (const grid::Node node : flipped) jumps_.Update(board_, board_.layout().CellOf(node));
  } else {
    jumps_ = search::JumpBoard(board_);
  }

  if (few && indexes.regions == old.regions && regions_->added() <= ManyCells()) {
    for (const grid::Node node : flipped) {
      if (board_.open().Has(node)) regions_->Add(node);
    }
  } else {
    AdoptRegions(indexes.regions);
  }

  if (indexes.landmarks != old.landmarks) {
    CountUncovered();
  } else if (indexes.landmarks != nullptr) {
    for (const grid::Node node : flipped) {
      if (!indexes.landmarks->covered().Has(node)) uncovered_ += board_.open().Has(node) ? 1 : -1;
    }
  }

  if (indexes.labels != old.labels) {
    CountUnlabelled();
  } else if (indexes.labels != nullptr) {
    for (const grid::Node node : flipped) {
      unlabelled_ += indexes.labels->open().Has(node) != board_.open().Has(node) ? 1 : -1;
    }
  }
}

void View::AdoptRegions(std::shared_ptr<const grid::RegionLabels> labels) {
  const grid::Bitboard& open = board_.open();
  if (labels == nullptr || open.CountMissingFrom(labels->open()) > ManyCells() / 2) {
    labels = std::make_shared<const grid::RegionLabels>(open, board_.rule());
  }
  regions_.emplace(labels);
  open.ForEachMissingFrom(labels->open(), [&](grid::Node node) { regions_->Add(node); });
}

void View::CountUncovered() {
  const presearch::Landmarks* landmarks = indexes_.landmarks.get();
  uncovered_ = landmarks == nullptr ? 0 : board_.open().CountMissingFrom(landmarks->covered());
}

void View::CountUnlabelled() {
  const presearch::Oracle* labels = indexes_.labels.get();
  unlabelled_ = labels == nullptr ? 0
                                  : board_.open().CountMissingFrom(labels->open()) +
                                        labels->open().CountMissingFrom(board_.open());
}

}  // namespace keiro::route
