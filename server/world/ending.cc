#include "server/world/ending.h"

#include <array>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace keiro::world {

absl::Status StatusOf(absl::string_view noun, Ending ending) {
  constexpr std::array<std::pair<const char*, const char*>, 5> kReasons = {{
      {"closed", "the $0 has been closed"},
      {"expired", "the $0 expired after its idle lifetime; open it again"},
      {"map-deleted", "the $0's map was deleted or replaced; open it again on a map that exists"},
      {"profile-gone",
       "an edit removed the $0's profile, or made it unusable; open it again with another"},
      {"lost", "this run of this server does not know the $0; open it again"},
  }};
  const auto& [word, message] = kReasons[static_cast<size_t>(ending)];
  absl::Status status = absl::NotFoundError(absl::Substitute(absl::string_view(message), noun));
  status.SetPayload(absl::StrCat("keiro-", noun), absl::Cord(word));
  return status;
}

}  // namespace keiro::world
