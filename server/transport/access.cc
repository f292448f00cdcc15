#include "server/transport/access.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "keiro/v1/session_service.pb.h"
#include "server/rpc/call.h"
#include "server/rpc/methods.h"

namespace keiro::transport {
namespace {

bool IsOpenToReaders(absl::string_view method) {
#define KEIRO_IF_NAMED(Name, kind) \
  if (method == #Name) return rpc::IsForReaders(rpc::CallKind::kind);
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
  if (!IsOpenToReaders(method)) return NeedsReadWrite(method);
  const auto* tick = google::protobuf::DynamicCastToGenerated<v1::TickRequest>(&request);
  if (tick != nullptr && !tick->changes().empty()) return NeedsReadWrite("a Tick with `changes`");
  return absl::OkStatus();
}

}  // namespace keiro::transport
