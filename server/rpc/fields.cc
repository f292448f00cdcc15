#include "server/rpc/fields.h"

#include "absl/strings/str_format.h"

namespace keiro::rpc {

absl::Status CheckRange(const char* field, uint64_t value, uint64_t least, uint64_t most) {
  if (value == 0 || (value >= least && value <= most)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("`%s` is %d; its limits are %d and %d", field, value, least, most));
}

absl::Status CheckBetween(const char* field, double value, double least, double most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("`%s` is %g; its limits are %g and %g", field, value, least, most));
}

absl::StatusOr<std::chrono::seconds> ToIdleTime(uint32_t seconds) {
  KEIRO_RETURN_IF_ERROR(CheckRange("idle_seconds", seconds, 1, 86'400));
  return std::chrono::seconds(seconds != 0 ? seconds : 300);
}

absl::StatusOr<std::chrono::milliseconds> ToHeartbeat(uint32_t millis) {
  KEIRO_RETURN_IF_ERROR(CheckRange("heartbeat_millis", millis, 10, 60'000));
  return std::chrono::milliseconds(millis != 0 ? millis : 5000);
}

absl::StatusOr<std::optional<std::chrono::milliseconds>> ToLease(uint32_t seconds) {
  KEIRO_RETURN_IF_ERROR(CheckRange("lease_seconds", seconds, 1, 30 * 86'400));
  if (seconds == 0) return std::nullopt;
  return std::chrono::seconds(seconds);
}

}  // namespace keiro::rpc
