#pragma once

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace keiro::world {

// Why something that a caller opened is gone.
enum class Ending { kClosed, kExpired, kMapDeleted, kProfileGone, kLost };

// NOT_FOUND, with the reason in one word under the payload key "keiro-NOUN".
absl::Status StatusOf(absl::string_view noun, Ending ending);

}  // namespace keiro::world
