#pragma once

#include <cstddef>
#include <string>

#include "absl/status/status.h"

namespace keiro::world {

inline constexpr size_t kMaxNameBytes = 128;

// Fails unless `name` has 1 to kMaxNameBytes bytes and no control character, which makes it safe to
// quote in a message or a log. `what` says what it names.
absl::Status CheckName(const char* what, const std::string& name);

// 128 random bits from the operating system, in hexadecimal.
std::string UnguessableId();

}  // namespace keiro::world
