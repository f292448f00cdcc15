#include "server/search/radix_heap.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/server/support/model.h"

namespace keiro::search {
namespace {

TEST(RadixHeap, PopsInOrderWhateverTheSpreadOfKeys) {
  test::Dice dice(1);
  RadixHeap heap;
  for (int bits = 0; bits < 50; ++bits) {
    grid::Cost last = dice.Below(1000);
    heap.Reset();
    std::multiset<grid::Cost> keys;
    for (int i = 0; i < 500; ++i) {
      ASSERT_EQ(heap.empty(), keys.empty());
      if (keys.empty() || dice.Percent(60)) {
        heap.Push({*keys.insert(last + (grid::Cost{dice.Below(16)} << dice.Below(bits + 1)))});
      } else {
        last = keys.extract(keys.begin()).value();
        ASSERT_EQ(heap.Pop().key, last);
      }
    }
  }
}

TEST(RadixHeap, PopsTheNewestOfEqualKeysFirst) {
  RadixHeap heap;
  for (const uint32_t value : {1, 2, 3}) heap.Push({7, value});
  EXPECT_EQ(heap.Pop().value, 3);
  heap.Push({7, 4});
  EXPECT_EQ(heap.Pop().value, 4);
  EXPECT_EQ(heap.Pop().value, 2);
}

}  // namespace
}  // namespace keiro::search
