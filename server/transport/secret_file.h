// The small files that hold tokens, keys and certificates. No error quotes their contents.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace keiro::transport {

// `what` names the file in an error, such as "the token file".
absl::StatusOr<std::string> ReadSecretFile(absl::string_view what, const std::string& path);

// Makes a file that only its owner can read, and any folders above it. ALREADY_EXISTS leaves the
// file that is there alone.
absl::Status CreateSecretFile(absl::string_view what, const std::string& path,
                              absl::string_view contents);

}  // namespace keiro::transport
