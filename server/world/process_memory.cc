#include "server/world/process_memory.h"

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <limits>
#include <mutex>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "server/world/clock.h"
#include "server/world/overloaded.h"

namespace keiro::world {
namespace {

constexpr size_t kNoBudget = std::numeric_limits<size_t>::max();
constexpr size_t kMebibyte = size_t{1} << 20;

struct Ledger {
  std::atomic<size_t> budget = kNoBudget;
  std::atomic<size_t> claimed = 0;
  std::atomic<size_t> used = 0;
  std::atomic<Clock::time_point> stale_at = Clock::time_point();
  std::mutex trim_mutex;
  Clock::time_point next_trim;
};
constinit Ledger ledger;

// Resident pages, less those of files, which the kernel can take back. It takes two microseconds.
size_t ReadUsedMemory() {
  static const int statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  std::array<char, 128> text = {};
  size_t resident = 0;
  size_t of_files = 0;
  if (pread(statm, text.data(), text.size() - 1, 0) > 0)
    std::sscanf(text.data(), "%*u %zu %zu", &resident, &of_files);
  ledger.stale_at = Clock::now() + std::chrono::milliseconds(1);
  return ledger.used = (resident - std::min(resident, of_files)) * getpagesize();
}

// Hands what has been freed back to the kernel, for at most a twentieth of the time.
void TrimHeap() {
  const std::lock_guard lock(ledger.trim_mutex);
  const Clock::time_point begin = Clock::now();
  if (begin < ledger.next_trim) return;
  malloc_trim(0);
  ledger.next_trim = begin + 20 * (Clock::now() - begin);
}

size_t LimitFor(Need need) { return ledger.budget / 8 * (6 + static_cast<size_t>(need)); }

}  // namespace

size_t MemoryCeiling(const std::filesystem::path& root) {
  auto ceiling = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // "0::PATH" in version 2, and "N:memory:PATH" in version 1.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3 || (!fields[1].empty() && fields[1] != "memory")) continue;
    const char* const file = fields[1].empty() ? "memory.max" : "memory.limit_in_bytes";
    std::filesystem::path folder = root / "sys/fs/cgroup" / fields[1];
    for (const std::filesystem::path& part : std::filesystem::path(fields[2])) {
      folder /= part.relative_path();
      if (size_t limit = 0; std::ifstream(folder / file) >> limit)
        ceiling = std::min(ceiling, limit);
    }
  }
  return ceiling;
}

void SetTotalMemory(size_t bytes) {
  ledger.budget = bytes;
  // Left alone, glibc comes to keep up to 64 MiB at the end of each of its many heaps, out of reach
  // of a trim.
  if (const size_t block = std::max(bytes / 512, kMebibyte); block < 32 * kMebibyte) {
    mallopt(M_MMAP_THRESHOLD, static_cast<int>(block));
    mallopt(M_TRIM_THRESHOLD, static_cast<int>(2 * block));
  }
}

size_t TotalMemory() { return ledger.budget; }

size_t UsedMemory() {
  return Clock::now() < ledger.stale_at.load() ? ledger.used.load() : ReadUsedMemory();
}

size_t PeakMemory() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  size_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes << 10;
}

size_t SpareMemory(Need need) {
  return LimitFor(need) - std::min(LimitFor(need), UsedMemory() + ledger.claimed);
}

absl::Status MemoryClaim::Add(size_t bytes, Need need) {
  const size_t limit = LimitFor(need);
  const size_t claimed = ledger.claimed += bytes;
  size_t used = UsedMemory();
  if (used + claimed > limit) {
    TrimHeap();
    used = ReadUsedMemory();
  }
  if (used + claimed <= limit) {
    bytes_ += bytes;
    return absl::OkStatus();
  }
  ledger.claimed -= bytes;

  // The others have filled about as much as they claim, and will free both.
  const size_t others = claimed - bytes - bytes_;
  const bool for_now = used + claimed <= limit + 2 * others;
  const std::string message = absl::StrFormat(
      "the call needs about %d MiB, and the server is using %d of the %d MiB that --memory allows "
      "for it; %s",
      (bytes_ + bytes) / kMebibyte + 1, (used + others) / kMebibyte, limit / kMebibyte,
      for_now ? "retry when other calls have finished" : "ask for less, or delete a map");
  return for_now ? Overloaded(message) : absl::ResourceExhaustedError(message);
}

void MemoryClaim::Release() {
  if (bytes_ == 0) return;
  if (bytes_ >= kMebibyte) ReadUsedMemory();  // So that what was filled is never uncounted.
  ledger.claimed -= std::exchange(bytes_, 0);
}

}  // namespace keiro::world
