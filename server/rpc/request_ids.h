// A request's id, with a fingerprint that tells a repeat from another request under the same id.

#pragma once

#include <cstddef>

#include "absl/status/statusor.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/session_service.pb.h"
#include "server/store/store.h"

namespace keiro::rpc {

inline constexpr size_t kMaxRequestIdBytes = 128;

// Uploaded terrain does not count, since that of a repeat may be gone.
absl::StatusOr<store::Request> RequestOf(const v1::CreateMapRequest& request);
absl::StatusOr<store::Request> RequestOf(const v1::EditMapRequest& request);
absl::StatusOr<store::Request> RequestOf(const v1::ForkMapRequest& request);
absl::StatusOr<store::Request> RequestOf(const v1::DeleteMapRequest& request);
// Only its changes count, and with none it has no id.
absl::StatusOr<store::Request> RequestOf(const v1::TickRequest& request);

}  // namespace keiro::rpc
