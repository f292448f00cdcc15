// The refusal that tells a caller to come back: the call did nothing, and may be met a moment
// later.

#pragma once

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/string_view.h"

namespace keiro::world {

// The key of the status payload that says why a call is worth sending again.
inline constexpr const char* kRetryPayload = "keiro-retry";

inline absl::Status Overloaded(absl::string_view message) {
  absl::Status status = absl::ResourceExhaustedError(message);
  status.SetPayload(kRetryPayload, absl::Cord("overloaded"));
  return status;
}

inline bool IsOverloaded(const absl::Status& status) {
  return absl::IsResourceExhausted(status) && status.GetPayload(kRetryPayload).has_value();
}

}  // namespace keiro::world
