#include "server/grid/ways.h"

#include <algorithm>
#include <utility>

namespace keiro::grid {

Ways::Ways(const Shape& shape, Rules rules)
    : shape_(shape), rules_(std::move(rules)), open_(shape.sheet()) {
  if (rules_.motion == Motion::kWalking) room_.emplace(shape.sheet());
  if (!rules_.weights.uniform())
    grades_.assign(layout().nodes() + kTileSide * layout().pitch(), kClosedGrade);
  if (rules_.linked) link_ends_.emplace(shape.sheet());
}

size_t Ways::bytes() const {
  const size_t bitboards = 1 + (room_.has_value() ? 1 : 0) + (link_ends_.has_value() ? 1 : 0);
  return bitboards * open_.bytes() + grades_.size() + 2 * links_->arcs().size_bytes();
}

int64_t Ways::CountCheaperThan(const Ways& other) const {
  // Written so that the compiler makes vector loops of this and the next.
  const Grade* const theirs = other.grades_.data();
  uint32_t cheaper = 0;
  for (size_t node = 0; node < grades_.size(); ++node)
    cheaper += grades_[node] < theirs[node] ? 1 : 0;
  return open_.CountMissingFrom(other.open_) + cheaper;
}

void Ways::Absorb(const Ways& other) {
  open_ |= other.open_;
  if (room_.has_value()) *room_ |= *other.room_;
  std::transform(grades_.begin(), grades_.end(), other.grades_.begin(), grades_.begin(),
                 [](Grade a, Grade b) { return a < b ? a : b; });
  if (!links().Covers(other.links())) SetLinks({links(), other.links()});
}

void Ways::SetLinks(LinkGraph links) {
  const auto mark = [this](bool present) {
    for (const LinkGraph::Arc& arc : links_->arcs()) {
      for (const Node end : {arc.from, arc.to}) link_ends_->Set(end, present);
    }
  };
  mark(false);
  links_ = std::make_shared<const LinkGraph>(std::move(links));
  mark(true);
}

}  // namespace keiro::grid
