#include "server/transport/connect_protocol.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <utility>

#include <boost/endian/conversion.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "google/protobuf/arena.h"
#include "nlohmann/json.hpp"
#include "server/grid/status_macros.h"
#include "server/rpc/codec.h"

namespace keiro::transport {
namespace {

struct ConnectCode {
  const char* name;
  int http_status;
};

// In the order of absl::StatusCode.
constexpr std::array<ConnectCode, 17> kConnectCodes = {{
    {"ok", 200},
    {"canceled", 499},
    {"unknown", 500},
    {"invalid_argument", 400},
    {"deadline_exceeded", 504},
    {"not_found", 404},
    {"already_exists", 409},
    {"permission_denied", 403},
    {"resource_exhausted", 429},
    {"failed_precondition", 400},
    {"aborted", 409},
    {"out_of_range", 400},
    {"unimplemented", 501},
    {"internal", 500},
    {"unavailable", 503},
    {"data_loss", 500},
    {"unauthenticated", 401},
}};

// Each message of a stream follows a byte of flags and its length in four bytes, big-endian.
constexpr size_t kEnvelopeBytes = 5;
constexpr uint8_t kEndOfStream = 2;

const ConnectCode& CodeOf(const absl::Status& status) {
  return kConnectCodes[static_cast<size_t>(status.code())];
}

nlohmann::json ErrorJson(const absl::Status& error) {
  return {{"code", CodeOf(error).name}, {"message", std::string{error.message()}}};
}

// A message may quote bytes of the request that are not UTF-8.
std::string ToText(const nlohmann::json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace) +
         "\n";
}

std::string Enveloped(uint8_t flags, absl::string_view message) {
  std::array<uint8_t, kEnvelopeBytes> envelope = {flags};
  boost::endian::store_big_u32(&envelope[1], static_cast<uint32_t>(message.size()));
  return std::string(envelope.begin(), envelope.end()).append(message.data(), message.size());
}

absl::StatusOr<absl::string_view> Unwrapped(absl::string_view body) {
  const absl::string_view message = body.substr(std::min(body.size(), kEnvelopeBytes));
  if (body == Enveloped(0, message)) return message;
  return absl::InvalidArgumentError(
      "the body must be one message in an envelope: a zero byte, the message's length in four "
      "bytes, big-endian, and then the message");
}

std::string EndOfStream(const absl::Status& status) {
  nlohmann::json end = nlohmann::json::object();
  if (!status.ok()) end["error"] = ErrorJson(status);
  status.ForEachPayload([&](absl::string_view key, const absl::Cord& value) {
    end["metadata"][std::string{key}].push_back(static_cast<std::string>(value));
  });
  return Enveloped(kEndOfStream, ToText(end));
}

// One call, from its header to its outcome.
class ConnectCall {
 public:
  ConnectCall(Exchange& exchange, const rpc::Method& method, Authorizer authorize, rpc::Codec codec)
      : exchange_(exchange), method_(method), authorize_(authorize), codec_(codec) {}

  void Answer(absl::string_view content_type) {
    rpc::Message& response = *method_.response->New(&arena_);
    absl::Status status = ReadRequest();
    if (status.ok()) status = method_.answer({[this] { return Abandoned(); }}, request_, response);
    if (!status.ok()) return ReplyError(exchange_, Explain(status));
    absl::StatusOr<std::string> body = rpc::Encode(codec_, response);
    if (!body.ok()) return ReplyError(exchange_, body.status());
    exchange_.Reply(200, content_type, *std::move(body));
  }

  void Stream(absl::string_view content_type, absl::FunctionRef<bool()> stopping) {
    absl::Status status = ReadRequest();
    exchange_.BeginStream(content_type);
    const auto send = [&](const rpc::Message& message) {
      const absl::StatusOr<std::string> bytes = rpc::Encode(codec_, message);
      status = bytes.ok() ? authorize_(&request_) : bytes.status();
      return status.ok() && exchange_.Stream(Enveloped(0, *bytes));
    };
    const auto abandoned = [&] { return stopping() || Abandoned(); };
    if (status.ok()) status.Update(method_.stream({abandoned}, request_, send));
    if (absl::IsCancelled(status) && stopping())
      status = absl::UnavailableError("the server is stopping");
    exchange_.Stream(EndOfStream(Explain(status)));
    exchange_.EndStream();
  }

 private:
  absl::Status ReadRequest() {
    const bool streamed = method_.stream != nullptr;
    KEIRO_RETURN_IF_ERROR(ReadTimeout());
    const absl::string_view version = exchange_.Header("Connect-Protocol-Version");
    if (!version.empty() && version != "1")
      return absl::InvalidArgumentError("Connect-Protocol-Version must be 1, if it is given");
    const absl::string_view encoding =
        exchange_.Header(streamed ? "Connect-Content-Encoding" : "Content-Encoding");
    if (!encoding.empty() && encoding != "identity") {
      return absl::UnimplementedError(absl::StrFormat(
          R"(the request is encoded as "%s", and only "identity" is supported)", encoding));
    }
    KEIRO_ASSIGN_OR_RETURN(body, exchange_.ReadBody(deadline_));
    KEIRO_ASSIGN_OR_RETURN(message,
                           streamed ? Unwrapped(body) : absl::StatusOr<absl::string_view>(body));
    KEIRO_RETURN_IF_ERROR(rpc::Decode(codec_, message, request_));
    KEIRO_RETURN_IF_ERROR(authorize_(&request_));
    return IsLate() ? absl::CancelledError() : absl::OkStatus();
  }

  absl::Status ReadTimeout() {
    const absl::string_view text = exchange_.Header("Connect-Timeout-Ms");
    if (text.empty()) return absl::OkStatus();
    uint64_t millis = 0;
    if (text.size() > 10 || !absl::SimpleAtoi(text, &millis)) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "Connect-Timeout-Ms is \"%s\"; it must be a whole number of at most 10 digits", text));
    }
    deadline_ = Peer::Clock::now() + std::chrono::milliseconds(millis);
    return absl::OkStatus();
  }

  bool IsLate() const { return Peer::Clock::now() >= deadline_; }
  bool Abandoned() const { return IsLate() || exchange_.HasGone(); }

  // A handler knows only that it was abandoned, not why.
  absl::Status Explain(const absl::Status& status) const {
    if (!absl::IsCancelled(status)) return status;
    return IsLate() ? absl::DeadlineExceededError("the time in Connect-Timeout-Ms has passed")
                    : absl::CancelledError("the caller closed its side of the connection");
  }

  Exchange& exchange_;
  const rpc::Method& method_;
  const Authorizer authorize_;
  const rpc::Codec codec_;
  Peer::Clock::time_point deadline_ = Peer::Clock::time_point::max();
  google::protobuf::Arena arena_;
  rpc::Message& request_ = *method_.request->New(&arena_);
};

}  // namespace

void ServeConnectCall(Exchange& exchange, const rpc::Method& method, Authorizer authorize,
                      absl::FunctionRef<bool()> stopping) {
  const absl::string_view header = exchange.Header("Content-Type");
  const std::string type =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(header.substr(0, header.find(';'))));
  const char* family = method.stream != nullptr ? "application/connect+" : "application/";
  const std::string json = absl::StrCat(family, "json");
  const std::string proto = absl::StrCat(family, "proto");
  if (type != json && type != proto) {
    exchange.SetHeader("Accept-Post", absl::StrCat(json, ", ", proto));
    const std::string why = absl::StrFormat(
        "the Content-Type is \"%s\", and this method takes %s or %s", type, json, proto);
    return ReplyError(exchange, absl::InvalidArgumentError(why), 415);
  }
  ConnectCall call(exchange, method, authorize,
                   type == json ? rpc::Codec::kJson : rpc::Codec::kProto);
  method.stream != nullptr ? call.Stream(type, stopping) : call.Answer(type);
}

void ReplyError(Exchange& exchange, const absl::Status& error, std::optional<int> http_status) {
  if (absl::IsUnauthenticated(error)) exchange.SetHeader("WWW-Authenticate", "Bearer");
  error.ForEachPayload([&](absl::string_view key, const absl::Cord& value) {
    exchange.SetHeader(absl::StrCat("trailer-", key), static_cast<std::string>(value));
  });
  exchange.Reply(http_status.value_or(CodeOf(error).http_status), "application/json",
                 ToText(ErrorJson(error)));
}

}  // namespace keiro::transport
