// A request's id, with a fingerprint that tells a repeat from another request under the same id.

#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/session_service.pb.h"
#include "server/store/store.h"

namespace keiro::rpc {

inline constexpr size_t kMaxRequestIdBytes = 128;

absl::StatusOr<store::Request> Identify(const std::string& id,
                                        const google::protobuf::Message& content);

// As a rule, all of it counts.
absl::StatusOr<store::Request> RequestOf(const auto& request) {
  return Identify(request.request_id(), request);
}
// Uploaded terrain does not count, since that of a repeat may be gone.
absl::StatusOr<store::Request> RequestOf(const v1::CreateMapRequest& request);
// Only its changes count, and with none it has no id.
absl::StatusOr<store::Request> RequestOf(const v1::TickRequest& request);

}  // namespace keiro::rpc
