#include "server/rpc/access.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "keiro/v1/session_service.pb.h"
#include "server/rpc/admission.h"
#include "server/rpc/methods.h"

namespace keiro::rpc {
namespace {

// The methods that change no map. Indexes are only a cache, and any query may cause them to be
// built. What a caller opens is its own, since nobody else can guess the id.
bool ChangesNoMap(absl::string_view method) {
#define KEIRO_IF_NAMED(Name, kind) \
  if (method == #Name) return CallKind::kind != CallKind::kChange;
#define KEIRO_SEARCH(Service, METHODS) METHODS(KEIRO_IF_NAMED, KEIRO_IF_NAMED)
  KEIRO_SERVICES(KEIRO_SEARCH)
#undef KEIRO_SEARCH
#undef KEIRO_IF_NAMED
  return method == "StreamPaths";
}

absl::Status NeedsReadWrite(absl::string_view what) {
  return absl::PermissionDeniedError(
      absl::StrCat("the token is read-only, and ", what, " needs a read-write one"));
}

}  // namespace

absl::Status Permit(Access access, const google::protobuf::Message& request) {
  if (access == Access::kReadWrite) return absl::OkStatus();
  const absl::string_view method = absl::StripSuffix(request.GetDescriptor()->name(), "Request");
  if (!ChangesNoMap(method)) return NeedsReadWrite(method);
  // It changes nothing, but shows what other callers opened.
  if (method == "ListSessions") return NeedsReadWrite(method);
  const auto* tick = google::protobuf::DynamicCastToGenerated<v1::TickRequest>(&request);
  if (tick != nullptr && !tick->changes().empty()) return NeedsReadWrite("a Tick with `changes`");
  return absl::OkStatus();
}

}  // namespace keiro::rpc
