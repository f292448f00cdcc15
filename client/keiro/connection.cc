#include "keiro/connection.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/random/random.h"
#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/stubs/common.h"
#include "grpcpp/create_channel.h"
#include "keiro/failure.h"

namespace keiro {
namespace {

constexpr int kMaxReplyBytes = 128 << 20;
constexpr size_t kMaxNameBytes = 128;
constexpr int kFirstReconnectWaitMs = 100;
constexpr int kLongestWaitMs = 1000;
// The server allows a ping every 10 s. While no call waits, gRPC reads only every 5 s.
constexpr int kPingPeriodMs = 15'000;
constexpr int kPingTimeoutMs = 10'000;

absl::Status CheckOptions(const ClientOptions& options) {
  if (!std::ranges::all_of(options.token, absl::ascii_isgraph))
    return absl::InvalidArgumentError("a token must be printable ASCII, with no spaces");
  if (options.tls && options.tls->cert.empty() != options.tls->key.empty())
    return absl::InvalidArgumentError("a client certificate and its key must be given together");
  return absl::OkStatus();
}

std::shared_ptr<grpc::Channel> NewChannel(const std::string& address,
                                          const std::optional<TlsOptions>& tls) {
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(kMaxReplyBytes);
  // By default gRPC takes up to two minutes to notice that a server is back, and half a minute to
  // notice that its name has moved.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, kFirstReconnectWaitMs);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kLongestWaitMs);
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, kLongestWaitMs);
  // By default it waits for ever on a server that has vanished, and stops pinging a quiet stream.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, kPingPeriodMs);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingTimeoutMs);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // By default it sends even loopback calls to the proxy in $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // By default all of a program's channels to one address share a connection.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  if (tls && !tls->name.empty()) arguments.SetSslTargetNameOverride(tls->name);
  return grpc::CreateCustomChannel(address,
                                   tls ? grpc::SslCredentials({tls->ca, tls->key, tls->cert})
                                       : grpc::InsecureChannelCredentials(),
                                   arguments);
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

absl::StatusOr<std::string> MapOfId(absl::string_view noun, const std::string& id) {
  if (absl::Status status = CheckUtf8(absl::StrCat(noun, " id"), id); !status.ok()) return status;
  const std::vector<absl::string_view> parts = absl::StrSplit(id, '.');
  std::string map;
  if (parts.size() == 3 && absl::WebSafeBase64Unescape(parts[2], &map)) return map;
  return absl::InvalidArgumentError(absl::StrCat("\"", absl::CHexEscape(id), "\" is not a ", noun,
                                                 "'s id, which has the form RUN.SECRET.MAP"));
}

bool Backoff::Pause() {
  const absl::Time now = absl::Now();
  deadline_ = std::min(deadline_, now + connection_.options().retry_for);
  const absl::Time end = now + longest_ * absl::Uniform(absl::BitGen(), 0.5, 1.0);
  if (end >= deadline_) return false;
  longest_ = std::min(2 * longest_, absl::Milliseconds(kLongestWaitMs));
  connection_.WaitUntil(end);
  return true;
}

// gRPC aborts on a certificate with no key, so faulty options never reach it.
Connection::Connection(std::string address, ClientOptions options)
    : address_(std::move(address)),
      options_(std::move(options)),
      fault_(CheckOptions(options_)),
      channel_(NewChannel(address_, fault_.ok() ? options_.tls : std::nullopt)),
      stubs_(channel_, channel_, channel_, channel_, channel_, channel_, channel_) {}

bool Connection::IsPassing(const absl::Status& error) const {
  return (absl::IsUnavailable(error) && answered_) || !Trailer(error, "keiro-retry").empty();
}

absl::Status Connection::AddMetadata(const std::string& map, grpc::ClientContext& context) const {
  if (!fault_.ok()) return fault_;
  if (!options_.token.empty()) context.AddMetadata("authorization", "Bearer " + options_.token);
  // gRPC aborts on a value that is not printable ASCII. A name that is too long is cut, so that the
  // server refuses it for its length rather than gRPC for the size of the metadata.
  if (!map.empty())
    context.AddMetadata("keiro-map", absl::CHexEscape(map.substr(0, kMaxNameBytes)));
  return CheckUtf8("map name", map);
}

void Connection::WaitUntil(absl::Time time) const {
  // gRPC makes a connection only while some thread waits on the channel.
  if (channel_->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_READY) {
    absl::SleepFor(time - absl::Now());
  } else {
    channel_->WaitForConnected(absl::ToChronoTime(time));
  }
}

absl::Status Connection::Explain(const grpc::Status& status,
                                 const grpc::ClientContext& context) const {
  if (!IsUnsent(status) && status.error_code() != grpc::DEADLINE_EXCEEDED) NoteAnswer();
  absl::Status error = ToError(status, address_, options_, answered_);
  for (const auto& [key, value] : context.GetServerTrailingMetadata()) {
    if (!key.starts_with("keiro-")) continue;
    error.SetPayload({key.data(), key.size()}, absl::Cord({value.data(), value.size()}));
  }
  return error;
}

}  // namespace keiro
