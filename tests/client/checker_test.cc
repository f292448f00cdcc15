#include "client/load/checker.h"

#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::load {
namespace {

using ::testing::ElementsAre;

Reply Found(const std::string& fault) {
  return {.check = [fault] { return fault; }};
}

TEST(Checker, SamplesTheWholeRunAndEachActivity) {
  Checker checker({{"many"}, {"none"}, {"one"}}, /*sample_size=*/100);
  checker.Add(1, {});
  checker.Add(2, Found(""));
  for (int i = 0; i < 10000; ++i) checker.Add(0, Found(i < 5000 ? "" : "too dear"));
  const Verdict verdict = std::move(checker).Finish([] { return true; });
  EXPECT_THAT(verdict.checked, ElementsAre(100, 0, 1));
  EXPECT_NEAR(static_cast<double>(verdict.wrong), 50, 20);
  EXPECT_EQ(verdict.faults, std::vector<std::string>(10, "many: too dear"));
}

TEST(Checker, CountsEveryPlainFaultWhateverItSamples) {
  Checker checker({{"query"}}, /*sample_size=*/0);
  checker.Add(0, {.fault = "stale"});
  checker.Add(0, Found("too dear"));
  EXPECT_THAT(std::move(checker).Finish([] { return true; }).faults, ElementsAre("query: stale"));
}

TEST(Checker, ChecksOneOfEachWhenToldToStop) {
  Checker checker({{"a"}, {"b"}}, /*sample_size=*/100);
  for (int i = 0; i < 100; ++i) checker.Add(i % 2, Found(""));
  EXPECT_THAT(std::move(checker).Finish([] { return false; }).checked, ElementsAre(1, 1));
}

}  // namespace
}  // namespace keiro::load
