#include <filesystem>

#include "client/formats/text_file.h"
#include "gtest/gtest.h"
#include "tests/client/fuzz/targets.h"

namespace keiro::formats {
namespace {

TEST(FuzzTargets, TakeTheirSeedsAndSurviveThemCutShort) {
  for (const auto& [name, target] : FuzzTargets()) {
    for (const auto& seed : std::filesystem::directory_iterator(KEIRO_FUZZ_SEEDS "/" + name)) {
      const std::string input = ReadFile(seed.path()).value();
      EXPECT_TRUE(target(input)) << seed.path();
      for (size_t size = 0; size < input.size(); ++size) target(input.substr(0, size));
    }
  }
}

}  // namespace
}  // namespace keiro::formats
