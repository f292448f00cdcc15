#include "server/rpc/request_ids.h"

#include <string>

#include "absl/strings/str_format.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace keiro::rpc {

absl::StatusOr<store::Request> Identify(const std::string& id,
                                        const google::protobuf::Message& content) {
  if (id.empty()) return store::Request();
  if (id.size() > kMaxRequestIdBytes) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "`request_id` has %d bytes, and the limit is %d", id.size(), kMaxRequestIdBytes));
  }
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream sink(&bytes);
    google::protobuf::io::CodedOutputStream stream(&sink);
    stream.SetSerializationDeterministic(true);  // The entries of a map field come in any order.
    content.SerializeToCodedStream(&stream);
  }
  return store::Request{id, store::Fingerprint({content.GetDescriptor()->name(), bytes})};
}

absl::StatusOr<store::Request> RequestOf(const v1::CreateMapRequest& request) {
  if (request.upload_id().empty()) return Identify(request.request_id(), request);
  v1::CreateMapRequest content = request;
  content.clear_upload_id();
  return Identify(request.request_id(), content);
}

absl::StatusOr<store::Request> RequestOf(const v1::TickRequest& request) {
  if (request.changes().empty() || request.request_id().empty()) return store::Request();
  v1::TickRequest content;
  *content.mutable_changes() = request.changes();
  return Identify(request.request_id(), content);
}

}  // namespace keiro::rpc
