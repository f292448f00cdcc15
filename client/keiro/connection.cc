#include "keiro/connection.h"

#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/stubs/common.h"
#include "grpcpp/create_channel.h"

namespace keiro {
namespace {

constexpr int kMaxReplyBytes = 128 << 20;
constexpr int kMaxReconnectWaitMs = 1000;
constexpr size_t kMaxNameBytes = 128;

std::shared_ptr<grpc::Channel> NewChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxReplyBytes);
  // By default gRPC takes up to two minutes to notice that a server is back.
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kMaxReconnectWaitMs);
  // By default gRPC sends even loopback calls to the proxy in $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // By default all of a program's channels to one address share a connection.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

}  // namespace

std::string Trailer(const absl::Status& error, absl::string_view key) {
  return std::string(error.GetPayload(key).value_or(absl::Cord()));
}

absl::Status CheckUtf8(absl::string_view what, const std::string& text) {
  if (google::protobuf::internal::IsStructurallyValidUTF8(text)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(what, " \"", absl::CHexEscape(text), "\" is not valid UTF-8"));
}

absl::Status CheckUtf8(const google::protobuf::Message& message) {
  using Field = google::protobuf::FieldDescriptor;
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const google::protobuf::Reflection& read = *message.GetReflection();
  absl::Status status;
  for (int index = 0; index < type.field_count(); ++index) {
    const Field* field = type.field(index);
    const bool is_text = field->type() == Field::TYPE_STRING;
    if (!is_text && field->type() != Field::TYPE_MESSAGE) continue;
    if (field->is_repeated()) {
      for (int i = 0; i < read.FieldSize(message, field); ++i) {
        status.Update(is_text ? CheckUtf8(field->name(), read.GetRepeatedString(message, field, i))
                              : CheckUtf8(read.GetRepeatedMessage(message, field, i)));
      }
    } else if (read.HasField(message, field)) {
      status.Update(is_text ? CheckUtf8(field->name(), read.GetString(message, field))
                            : CheckUtf8(read.GetMessage(message, field)));
    }
  }
  return status;
}

Connection::Connection(std::string address, absl::Duration timeout)
    : address_(std::move(address)), timeout_(timeout) {
  const std::shared_ptr<grpc::Channel> channel = NewChannel(address_);
  stubs_ = {std::make_unique<HealthStub>(channel), std::make_unique<MapStub>(channel),
            std::make_unique<PathStub>(channel), std::make_unique<SessionStub>(channel),
            std::make_unique<SurveyStub>(channel)};
}

absl::Status Connection::RouteByMap(const std::string& map, grpc::ClientContext& context) {
  // gRPC aborts on a value that is not printable ASCII. A name that is too long is cut, so that the
  // server refuses it for its length rather than gRPC for the size of the metadata.
  if (!map.empty())
    context.AddMetadata("keiro-map", absl::CHexEscape(map.substr(0, kMaxNameBytes)));
  return CheckUtf8("map name", map);
}

absl::Status Connection::Explain(const grpc::Status& status,
                                 const grpc::ClientContext& context) const {
  if (status.ok()) {
    return absl::UnavailableError(absl::StrCat("the server at ", address_, " ended the stream"));
  }
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  if (code == absl::StatusCode::kUnavailable) {
    return {code, absl::StrCat("no server answers at ", address_,
                               "; start keiro-server or check the address (",
                               status.error_message(), ")")};
  }
  if (code == absl::StatusCode::kDeadlineExceeded) {
    return {code, absl::StrCat("the server at ", address_, " did not answer in time")};
  }
  absl::Status error(code, status.error_message());
  for (const auto& [key, value] : context.GetServerTrailingMetadata()) {
    if (!key.starts_with("keiro-")) continue;
    error.SetPayload({key.data(), key.size()}, absl::Cord({value.data(), value.size()}));
  }
  return error;
}

}  // namespace keiro
