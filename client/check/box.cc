#include "client/check/box.h"

#include <algorithm>
#include <cstdint>

namespace keiro::check {

Box Box::Intersection(const Box& other) const {
  const auto shared = [](int64_t a, int a_length, int64_t b, int b_length) {
    const int64_t length = std::min(a + a_length, b + b_length) - std::max(a, b);
    return static_cast<int>(std::max<int64_t>(length, 0));
  };
  const Point a = origin;
  const Point b = other.origin;
  return {{std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)},
          shared(a.x, width, b.x, other.width),
          shared(a.y, height, b.y, other.height),
          shared(a.z, depth, b.z, other.depth)};
}

Point Box::NearestTo(Point p) const {
  const Point end = last();
  return {std::clamp(p.x, origin.x, end.x), std::clamp(p.y, origin.y, end.y),
          std::clamp(p.z, origin.z, end.z)};
}

Box Box::PartNearestTo(const Box& other) const {
  return Spanning(NearestTo(other.origin), NearestTo(other.last()));
}

}  // namespace keiro::check
