#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/statusor.h"
#include "server/route/flow_field.h"
#include "server/world/clock.h"

namespace keiro::world {

struct Field {
  uint64_t version = 0;
  route::FlowField flow;
};

// The flow fields that are being read in pages, each for a minute after its last. Thread-safe.
class KeptFields {
 public:
  explicit KeptFields(size_t most_bytes = size_t{1} << 30) : most_bytes_(most_bytes) {}

  // Returns its id. Fields that have been read to the end make room for it.
  absl::StatusOr<std::string> Keep(std::shared_ptr<const Field> field);
  absl::StatusOr<std::shared_ptr<const Field>> Find(const std::string& id);
  // Notes that a field has been read to the end. It stays a moment more, in case that page was
  // lost.
  void Release(const std::string& id);

  void DropExpired();

 private:
  struct Kept {
    std::shared_ptr<const Field> field;
    Clock::time_point until;
    bool released = false;
  };

  const size_t most_bytes_;
  std::mutex mutex_;
  std::map<std::string, Kept> kept_;
};

}  // namespace keiro::world
