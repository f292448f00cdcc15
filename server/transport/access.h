// What each call needs of its caller's token: the one place where that is decided.

#pragma once

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace keiro::transport {

enum class Access { kReadOnly, kReadWrite };

// PERMISSION_DENIED unless `access` is enough for `request`. Every method has a request type of its
// own, and one that is not listed as a read is a write.
//
// An empty request needs the least that its method ever does, so a transport may ask about that
// before it reads the real one, and must ask again after.
absl::Status Permit(Access access, const google::protobuf::Message& request);

}  // namespace keiro::transport
