#include "client/cli/session_id.h"

#include "absl/strings/str_cat.h"
#include "client/cli/arguments.h"

namespace keiro::cli {
namespace {

constexpr absl::string_view kOwnEntityName = "cli";

}  // namespace

std::optional<SessionId> ParseSessionId(absl::string_view text) {
  const size_t colon = text.find(':');
  SessionId id{std::string{text.substr(0, colon)}};
  if (colon == absl::string_view::npos) return id;
  const absl::string_view entity = text.substr(colon + 1);
  id.entity = entity == kOwnEntityName ? kOwnEntity : ParseWhole<uint64_t>(entity);
  if (!id.entity) return std::nullopt;
  return id;
}

std::string ToText(const SessionId& id) {
  if (!id.entity) return id.group;
  if (id.entity == kOwnEntity) return absl::StrCat(id.group, ":", kOwnEntityName);
  return absl::StrCat(id.group, ":", *id.entity);
}

}  // namespace keiro::cli
