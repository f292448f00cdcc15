#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/world/clock.h"

namespace keiro::world {

struct UploadLimits {
  size_t uploads = 1024;
  size_t bytes = size_t{1} << 30;  // Of all uploads together.
  Clock::duration idle = std::chrono::minutes(1);
};

// The cells of maps that are arriving in pages. One that the server has no memory to finish is
// dropped at once. Thread-safe.
class Uploads {
 public:
  explicit Uploads(UploadLimits limits = {}) : limits_(limits) {}

  // Writes a page of the upload `id`, or of a new one if that is empty, and returns its id.
  absl::StatusOr<std::string> Write(const std::string& id, uint64_t offset, std::string_view cells);

  // Ends an upload and returns its cells, with room to make a map of them.
  absl::StatusOr<std::string> Take(const std::string& id);

  void DropExpired();

 private:
  struct Upload {
    std::string cells;
    Clock::time_point expiry;
  };

  // Drops those that have expired, and returns the bytes of the rest. With `mutex_` held.
  size_t Prune();
  absl::Status Afford(const std::string& id, size_t bytes);  // Likewise.

  const UploadLimits limits_;
  std::mutex mutex_;
  std::map<std::string, Upload> uploads_;
};

}  // namespace keiro::world
