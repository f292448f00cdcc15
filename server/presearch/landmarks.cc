#include "server/presearch/landmarks.h"

#include <bit>
#include <new>
#include <span>
#include <utility>

#include "server/presearch/landmark_sources.h"
#include "server/search/flood.h"
#include "server/search/linked_graph.h"
#include "server/search/move_graph.h"
#include "server/search/tile_search.h"

namespace keiro::presearch {
namespace {

// A cost that would pass this stays at it, which keeps the invariant and only weakens the bound.
constexpr uint32_t kUnreached = search::FlatCosts::kUnreached;

// The sources of every region but the main one start at this cost. When an edit joins a pocket to
// the main region, the pocket's cost maps give way, rather than flooding the whole map.
constexpr uint32_t kMinorSourceCost = uint32_t{1} << 31;

// No distance within a region is more than twice the longest from one source.
constexpr uint32_t kLongestFromFirstSource = kMinorSourceCost / 2;

constexpr std::align_val_t kCacheLine{64};

// The bits of a float are nearly its logarithm, scaled and shifted.
float RoughLog(uint32_t value) {
  return static_cast<float>(std::bit_cast<uint32_t>(static_cast<float>(value)));
}

size_t PagesFor(const grid::Bitboard& cells) {
  return std::ranges::count_if(cells.words(), [](uint64_t word) { return word != 0; });
}

uint32_t LargestRegion(const grid::RegionLabels& regions) {
  std::vector<uint32_t> sizes(regions.count());
  regions.ForEachRun([&](Node first, Node end, uint32_t region) { sizes[region] += end - first; });
  return static_cast<uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
}

}  // namespace

template <typename CostMap>
void Landmarks::Spread(std::span<const Node> sources, CostMap& costs) const {
  if (ways_.rules().plain())
    return search::Flood(covered(), ways_.rules().step, unit_).Spread(sources, costs);
  const search::Space space(ways_);
  std::vector<search::Edge> move_edges;
  std::vector<search::Edge> link_edges;
  search::MoveGraph moves(space, move_edges);
  search::LinkedGraph graph(moves, space, link_edges);
  search::Spread(graph, unit_, sources, costs);
}

// Fills the cost maps in order, since each source depends on those before.
class Landmarks::Builder {
 public:
  Builder(const grid::RegionLabels& regions, Landmarks& landmarks)
      : regions_(regions),
        landmarks_(landmarks),
        finest_(landmarks.unit_),
        main_(LargestRegion(regions)),
        // With links, the corners of the map need not be far apart.
        anchors_(landmarks.ways_.rules().linked ? 1 : kAnchors),
        flat_{std::vector<uint32_t>(regions.open().layout().nodes())},
        remoteness_(landmarks.count_ > anchors_ ? flat_.costs.size() : 0) {}

  void Fill(int index) {
    const std::vector<Node> sources =
        index < anchors_ ? NearestTo(Anchor(regions_.open().layout().extent(), index), regions_)
                         : Highest(remoteness_, regions_);
    if (index >= anchors_) MoveMain(sources);
    Flood(sources);
    if (index == 0) FitUnit(sources);
    regions_.ForEachRun([&](Node first, Node end, uint32_t /*region*/) {
      for (Node node = first; node < end; ++node) {
        const uint32_t cost = flat_.costs[node];
        landmarks_.pages_[node / kPageCells].get()[node % kPageCells * landmarks_.count_ + index] =
            cost;
        if (!remoteness_.empty()) {
          remoteness_[node] += RoughLog(1 + cost % kMinorSourceCost);
        }
      }
    });
  }

 private:
  // Of the regions that the main source has reached, by links, the most remote becomes the main
  // one.
  void MoveMain(std::span<const Node> sources) {
    for (uint32_t region = 0; region < sources.size(); ++region) {
      if (flat_.costs[sources[region]] < kMinorSourceCost &&
          remoteness_[sources[region]] > remoteness_[sources[main_]]) {
        main_ = region;
      }
    }
  }

  void Flood(std::span<const Node> sources) {
    std::ranges::fill(flat_.costs, kUnreached);
    for (uint32_t region = 0; region < sources.size(); ++region) {
      flat_.Set(sources[region], region == main_ ? 0 : kMinorSourceCost);
    }
    if (!landmarks_.ways_.rules().plain() && landmarks_.unit_ == finest_ && !sources.empty())
      FloodByTiles(sources[main_]);
    landmarks_.Spread(sources, flat_);
  }

  // Several times as quick as single steps, but it cannot round each of them down.
  void FloodByTiles(Node source) {
    const search::Space space(landmarks_.ways_);
    search::Unguided everywhere;
    tiles_.Search(space, grid::Flow::kForward, std::array{source}, grid::kEndless, everywhere);
    regions_.ForEachRun([&](Node first, Node end, uint32_t /*region*/) {
      for (Node node = first; node < end; ++node) {
        const Cost cost = tiles_.CostAt(node);
        flat_.Set(node, std::min(flat_.Get(node), finest_ == 1 ? cost : cost / finest_));
      }
    });
  }

  // Makes the unit just coarse enough for every cost map, judging by the one from `sources`.
  // Whatever is rounded away weakens the bounds.
  void FitUnit(std::span<const Node> sources) {
    while (Longest() >= kLongestFromFirstSource) {
      landmarks_.unit_ *= 16;
      Flood(sources);
    }
    if (landmarks_.unit_ == finest_) return;
    // The last of those may have gone too far.
    for (uint32_t longest = Longest(), halvings = 0;
         halvings < 3 && 2 * longest < kLongestFromFirstSource; longest *= 2, ++halvings) {
      landmarks_.unit_ /= 2;
    }
    Flood(sources);
  }

  uint32_t Longest() const {
    uint32_t longest = 0;
    regions_.ForEachRun([&](Node first, Node end, uint32_t /*region*/) {
      for (Node node = first; node < end; ++node)
        longest = std::max(longest, flat_.costs[node] % kMinorSourceCost);
    });
    return longest;
  }

  const grid::RegionLabels& regions_;
  Landmarks& landmarks_;
  const Cost finest_;  // The first unit, which divides the cost of every move.
  uint32_t main_;      // The region whose source starts at 0.
  int anchors_;
  search::FlatCosts flat_;
  search::TileSearch tiles_;
  // The logarithm of the product of the costs so far. It is highest on the rim of the map and away
  // from every source, which is where the next one helps most.
  std::vector<float> remoteness_;
};

// One cost map of a copy under repair, as a CostMap that unshares each page before writing to it.
class Landmarks::Column {
 public:
  Column(const Landmarks& original, Landmarks& copy, int index)
      : original_(original), copy_(copy), index_(index) {}

  Cost Get(Node node) const { return copy_.CostsAt(node)[index_]; }
  void Set(Node node, Cost cost) {
    Page& page = copy_.pages_[node / kPageCells];
    if (page == original_.pages_[node / kPageCells]) page = copy_.CopyPage(page);
    page.get()[node % kPageCells * copy_.count_ + index_] = static_cast<uint32_t>(cost);
  }

 private:
  const Landmarks& original_;
  Landmarks& copy_;
  int index_;
};

Landmarks::Landmarks(grid::Ways ways, int count)
    : ways_(std::move(ways)),
      count_(count),
      gaps_(GapFunctions::For(count)),
      unit_(ways_.rules().step == grid::StepRule::kStraightOnly && !ways_.rules().linked
                ? grid::kStraight
                : 1),
      pages_(covered().words().size()) {
  for (size_t page = 0; page < pages_.size(); ++page) {
    if (covered().words()[page] != 0) pages_[page] = CopyPage(nullptr);
  }
}

std::optional<Landmarks> Landmarks::Build(const grid::Ways& ways, const grid::RegionLabels& regions,
                                          int count, const std::stop_token& stop) {
  Landmarks landmarks(ways, count);
  Builder builder(regions, landmarks);
  for (int index = 0; index < count; ++index) {
    if (stop.stop_requested()) return std::nullopt;
    builder.Fill(index);
  }
  return landmarks;
}

size_t Landmarks::BytesToBuild(const grid::Ways& ways, int count) {
  const grid::Bitboard& open = ways.open();
  // A tile search may need its narrow lanes and then its wide.
  const size_t scratch_arrays =
      (count > kAnchors || ways.rules().linked ? 2 : 1) + (ways.rules().plain() ? 0 : 3);
  return (PagesFor(open) * kPageCells * count + scratch_arrays * open.layout().nodes()) *
             sizeof(uint32_t) +
         ways.bytes() + open.words().size() * sizeof(Page);
}

std::optional<Landmarks> Landmarks::Repair(const grid::Ways& ways,
                                           const std::stop_token& stop) const {
  Landmarks copy = *this;
  copy.ways_.Absorb(ways);

  // Every step that is new or cheaper enters a cell that is, or passes diagonally beside one, so
  // the decrease spreads from such cells' old neighbours, and from links.
  std::vector<Node> sources;
  const auto add_neighbours = [&](Node node) {
    for (const grid::Cell step : grid::kSteps) {
      const Node neighbour = node + covered().layout().OffsetOf(step);
      if (covered().Has(neighbour)) sources.push_back(neighbour);
    }
  };
  ways.open().ForEachMissingFrom(covered(), [&](Node node) {
    Page& page = copy.pages_[node / kPageCells];
    if (page == nullptr) page = CopyPage(nullptr);
    add_neighbours(node);
  });
  for (Node node = 0; node < ways.grades().size(); ++node) {
    if (ways.grades()[node] < ways_.grades()[node]) add_neighbours(node);
  }
  for (const grid::LinkGraph::Arc& arc : copy.ways_.links().arcs()) {
    if (covered().Has(arc.from)) sources.push_back(arc.from);
  }

  for (int index = 0; index < count_; ++index) {
    if (stop.stop_requested()) return std::nullopt;
    Column column(*this, copy, index);
    copy.Spread(sources, column);
  }
  return copy;
}

size_t Landmarks::bytes() const {
  return PagesFor(covered()) * kPageCells * count_ * sizeof(uint32_t) + ways_.bytes() +
         pages_.size() * sizeof(Page);
}

Cost Landmarks::CostFromSource(int index, Node node) const {
  return unit_ * (CostsAt(node)[index] % kMinorSourceCost);
}

Cost Landmarks::Bound(Node from, Node to) const {
  if (!ways_.rules().plain()) return LandmarkBound(*this, std::array{to})(from);
  return unit_ * gaps_.widest(CostsAt(from), CostsAt(to), CostsAt(to));
}

LandmarkBound::LandmarkBound(const Landmarks& landmarks, std::span<const Node> goals)
    : landmarks_(landmarks),
      unit_bits_(static_cast<int>(std::bit_width(static_cast<uint64_t>(landmarks.unit_ - 1)))) {
  low_.fill(kUnreached);
  high_.fill(landmarks.ways_.rules().plain() ? 0 : kUnreached);
  for (const Node goal : goals) {
    const uint32_t* costs = landmarks.CostsAt(goal);
    for (int index = 0; index < landmarks.count_; ++index) {
      low_[index] = std::min(low_[index], costs[index]);
      high_[index] = std::max(high_[index], costs[index]);
    }
  }
}

Landmarks::Page Landmarks::CopyPage(const Page& page) const {
  const size_t size = kPageCells * count_;
  Page copy(static_cast<uint32_t*>(::operator new(size * sizeof(uint32_t), kCacheLine)),
            [](uint32_t* costs) { ::operator delete(costs, kCacheLine); });
  if (page == nullptr) {
    std::fill_n(copy.get(), size, kUnreached);
  } else {
    std::copy_n(page.get(), size, copy.get());
  }
  return copy;
}

}  // namespace keiro::presearch
