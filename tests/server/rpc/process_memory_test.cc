#include "server/world/process_memory.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "server/world/overloaded.h"
#include "tests/server/support/scene.h"

namespace keiro::world {
namespace {

constexpr size_t kGibibyte = size_t{1} << 30;

TEST(MemoryCeiling, IsTheLeastLimitOfTheControlGroupAndThoseAboveIt) {
  const std::filesystem::path root = absl::StrCat(testing::TempDir(), "keiro-root-", getpid());
  const absl::Cleanup remove = [&] { std::filesystem::remove_all(root); };
  const auto write = [&](const char* file, const char* text) {
    std::filesystem::create_directories((root / file).parent_path());
    std::ofstream(root / file) << text;
  };
  const size_t machine = MemoryCeiling(root);
  write("proc/self/cgroup", "0::/pod/keiro\n");
  write("sys/fs/cgroup/pod/keiro/memory.max", "max\n");
  EXPECT_EQ(MemoryCeiling(root), machine);
  write("sys/fs/cgroup/pod/memory.max", "300000000\n");
  EXPECT_EQ(MemoryCeiling(root), 300'000'000);

  // In a container of the older kind, the group's own files are at the top.
  write("proc/self/cgroup", "5:pids:/docker/1\n4:memory:/docker/1\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "200000000\n");
  EXPECT_EQ(MemoryCeiling(root), 200'000'000);
}

TEST(MemoryClaim, IsRefusedByNeedAndSaysWhetherToRetry) {
  const absl::Cleanup restore = [total = TotalMemory()] { SetTotalMemory(total); };
  SetTotalMemory(80 * kGibibyte);
  MemoryClaim claim;
  EXPECT_FALSE(claim.Add(61 * kGibibyte, Need::kOptional).ok());
  const absl::Status too_much = claim.Add(71 * kGibibyte, Need::kLasting);
  EXPECT_TRUE(test::Fails(too_much, absl::StatusCode::kResourceExhausted, "--memory"));
  EXPECT_FALSE(IsOverloaded(too_much));
  EXPECT_EQ(claim.Add(71 * kGibibyte, Need::kPassing), absl::OkStatus());

  MemoryClaim other;
  EXPECT_TRUE(IsOverloaded(other.Add(20 * kGibibyte, Need::kPassing)));
  claim.Release();
  EXPECT_EQ(other.Add(20 * kGibibyte, Need::kPassing), absl::OkStatus());
}

}  // namespace
}  // namespace keiro::world
