#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/world/background.h"

namespace keiro::world {

// About what a new map takes for each cell, with its first view and its regions.
inline constexpr size_t kMapBytesPerCell = 6;

struct UploadLimits {
  size_t uploads = 1024;
  size_t bytes = size_t{1} << 30;  // Of all uploads together.
  Clock::duration idle = std::chrono::minutes(1);
};

// The cells of maps that are arriving in pages. One that the server has no memory to finish is
// dropped at once. Thread-safe.
class Uploads {
 public:
  explicit Uploads(UploadLimits limits = {}) : limits_(limits) { Sweep(); }

  // Writes a page of the upload `id`, or of a new one if that is empty, and returns its id.
  absl::StatusOr<std::string> Write(const std::string& id, uint64_t offset, std::string_view cells);

  // Ends an upload and returns its cells, with room to make a map of them.
  absl::StatusOr<std::string> Take(const std::string& id);

 private:
  struct Upload {
    std::string cells;
    Clock::time_point expiry;
  };

  // Returns the bytes of the uploads that are left. With `mutex_` held.
  size_t DropExpired();
  absl::Status Afford(const std::string& id, size_t bytes);  // Likewise.
  // Drops those that have expired, and does so again every second.
  void Sweep();

  const UploadLimits limits_;
  std::mutex mutex_;
  std::map<std::string, Upload> uploads_;
  Background sweeper_{1, Priority::kNormal};  // Last, so that its job ends first.
};

}  // namespace keiro::world
