#pragma once

#include <string>

#include "absl/status/status.h"

namespace keiro::store {

// Makes the folder if need be, and keeps other servers out of it until this process ends.
absl::Status LockFolder(const std::string& folder);

}  // namespace keiro::store
