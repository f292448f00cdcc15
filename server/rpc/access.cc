#include "server/rpc/access.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "keiro/v1/session_service.pb.h"

namespace keiro::rpc {
namespace {

// The methods that change no map. Indexes are only a cache, and any query may cause them to be
// built. A group is its opener's own, since nobody else can guess its id.
constexpr auto kReads = std::to_array<absl::string_view>(
    {"ListMaps",       "GetMap",     "ReadCells", "ListObstacles", "ListLinks",      "TryEdit",
     "WaitForIndexes", "FindPath",   "FindPaths", "StreamPaths",   "CheckReachable", "CheckSight",
     "FindNearest",    "FindCosts",  "FindRange", "FindFlowField", "OpenGroup",      "Tick",
     "ReadSession",    "WatchGroup", "CloseGroup"});

absl::Status NeedsReadWrite(absl::string_view what) {
  return absl::PermissionDeniedError(
      absl::StrCat("the token is read-only, and ", what, " needs a read-write one"));
}

}  // namespace

absl::Status Permit(Access access, const google::protobuf::Message& request) {
  if (access == Access::kReadWrite) return absl::OkStatus();
  const absl::string_view method = absl::StripSuffix(request.GetDescriptor()->name(), "Request");
  if (std::ranges::find(kReads, method) == kReads.end()) return NeedsReadWrite(method);
  const auto* tick = google::protobuf::DynamicCastToGenerated<v1::TickRequest>(&request);
  if (tick != nullptr && !tick->changes().empty()) return NeedsReadWrite("a Tick with `changes`");
  return absl::OkStatus();
}

}  // namespace keiro::rpc
