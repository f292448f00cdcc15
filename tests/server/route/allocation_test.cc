#include <gtest/gtest.h>

#include <cstdlib>
#include <new>
#include <vector>

#include "server/route/scratch_pool.h"
#include "server/route/searcher.h"
#include "server/route/view_pool.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace {
size_t allocations = 0;
}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

namespace keiro::route {
namespace {

TEST(WarmSearch, AllocatesNothing) {
  for (const grid::StepRule rule : test::kEveryRule) {
    test::Dice dice(3);
    const grid::Profile profile = test::ProfileOf(rule);
    const grid::Map map = test::Model({90, 70}, dice).ToMap(profile);
    ViewPool views(grid::Rules::Of(map, profile));
    const Indexes indexes = test::IndexesOf(map, profile);
    ScratchPool<route::Searcher> searchers;
    const auto allocations_of_a_round = [&] {
      test::Dice trips(4);
      const size_t before = allocations;
      for (int trip = 0; trip < 100; ++trip) {
        for (const Algorithm algorithm : test::kEveryAlgorithm) {
          searchers.Take()->FindPath(
              *views.Open(map, indexes),
              {trips.CellIn(map.extent()), trips.CellIn(map.extent()), algorithm});
        }
      }
      return allocations - before;
    };
    EXPECT_GT(allocations_of_a_round(), 0);
    EXPECT_EQ(allocations_of_a_round(), 0);
  }
}

}  // namespace
}  // namespace keiro::route
