// How the command names a session: GROUP:ENTITY, or GROUP alone for a whole group.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace keiro::cli {

inline constexpr const char* kSessionForm = "GROUP[:ENTITY]";

// The one session of a group that the command opened. It is written "cli".
inline constexpr uint64_t kOwnEntity = UINT64_MAX;

struct SessionId {
  std::string group;
  std::optional<uint64_t> entity = std::nullopt;

  bool operator==(const SessionId&) const = default;
};

// Nothing if ENTITY is not a number. Whether GROUP is a group's id is for the library to say.
std::optional<SessionId> ParseSessionId(absl::string_view text);

std::string ToText(const SessionId& id);

}  // namespace keiro::cli
