#include "server/world/names.h"

#include <algorithm>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"

namespace keiro::world {

absl::Status CheckName(const char* what, const std::string& name) {
  if (name.empty() || name.size() > kMaxNameBytes) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s has %d bytes; it must have 1 to %d", what, name.size(), kMaxNameBytes));
  }
  if (std::ranges::any_of(name, absl::ascii_iscntrl)) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s \"%s\" has a control character", what, absl::Utf8SafeCEscape(name)));
  }
  return absl::OkStatus();
}

std::string UnguessableId() {
  std::random_device random;
  return absl::StrFormat("%08x%08x%08x%08x", random(), random(), random(), random());
}

}  // namespace keiro::world
