// Checks of a request's single fields. Each error names its field.

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "google/protobuf/repeated_field.h"
#include "server/grid/status_macros.h"

namespace keiro::rpc {

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

// Fails unless a field is within its limits, or is 0, which asks for a default.
absl::Status CheckRange(const char* field, uint64_t value, uint64_t least, uint64_t most);
// The same with no default. NaN fails.
absl::Status CheckBetween(const char* field, double value, double least, double most);

// A number from 1 to `most`, where 0 leaves `target` as it is.
template <typename Number>
absl::Status TakeCount(const char* field, uint64_t value, uint64_t most, Number& target) {
  KEIRO_RETURN_IF_ERROR(CheckRange(field, value, 1, most));
  if (value != 0) target = static_cast<Number>(value);
  return absl::OkStatus();
}

// From the fields `idle_seconds` and `heartbeat_millis`, where 0 asks for the default, and
// `lease_seconds`, where it asks for none.
absl::StatusOr<std::chrono::seconds> ToIdleTime(uint32_t seconds);
absl::StatusOr<std::chrono::milliseconds> ToHeartbeat(uint32_t millis);
absl::StatusOr<std::optional<std::chrono::milliseconds>> ToLease(uint32_t seconds);

}  // namespace keiro::rpc
