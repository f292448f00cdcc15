#include "server/world/receipts.h"

#include <chrono>
#include <string>

#include "gtest/gtest.h"

namespace keiro::world {
namespace {

store::Request Numbered(size_t number) { return {std::to_string(number), 7}; }

bool Remembers(Receipts& receipts, size_t number) {
  return receipts.Find("m", Numbered(number), nullptr).value().has_value();
}

TEST(Receipts, LastTheirLifeAndLittleLonger) {
  constexpr size_t kLife = std::chrono::seconds(store::kReceiptLife).count();
  Receipts receipts;
  const Clock::time_point began = Clock::now();
  for (size_t second = 0; second < 4 * kLife; ++second) {
    receipts.DropExpired(began + std::chrono::seconds(second));
    receipts.Note("m", Numbered(second), 1);
    if (second < 2 * kLife) continue;
    ASSERT_TRUE(Remembers(receipts, second - kLife)) << second;
    ASSERT_FALSE(Remembers(receipts, second - kLife * 6 / 5)) << second;
  }
}

TEST(Receipts, GiveWayOnlyOnceSoManyMoreHaveCome) {
  constexpr size_t kMost = Receipts::kMostRecent;
  Receipts receipts;
  for (size_t number = 0; number < kMost * 3 / 2; ++number) {
    receipts.Note("m", Numbered(number), 1);
    if (number < kMost || number % 100 != 0) continue;
    ASSERT_TRUE(Remembers(receipts, number - kMost + 1)) << number;
  }
  EXPECT_FALSE(Remembers(receipts, kMost / 5));
}

}  // namespace
}  // namespace keiro::world
