// Messages as the bodies of HTTP calls.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace keiro::rpc {

// Protobuf's JSON mapping, or its binary form.
enum class Codec { kJson, kProto };

// No bytes at all are an empty message. In JSON, a field that `message` does not have is an error.
absl::Status Decode(Codec codec, absl::string_view bytes, google::protobuf::Message& message);
absl::StatusOr<std::string> Encode(Codec codec, const google::protobuf::Message& message);

}  // namespace keiro::rpc
