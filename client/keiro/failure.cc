#include "keiro/failure.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"

namespace keiro {
namespace {

bool Mentions(const grpc::Status& status, std::initializer_list<const char*> phrases) {
  return std::ranges::any_of(phrases, [message = status.error_message()](const char* phrase) {
    return absl::StrContains(message, phrase);
  });
}

// A stopping server cancels its calls. A proxy whose server died resets the stream, or ends it with
// no status.
bool WasCutOff(const grpc::Status& status) {
  const grpc::StatusCode code = status.error_code();
  return code == grpc::CANCELLED ||
         ((code == grpc::UNKNOWN || code == grpc::INTERNAL) &&
          Mentions(status, {"Stream removed", "RST_STREAM", "No status received"}));
}

std::string WhyUnsent(const grpc::Status& status, const std::string& address, bool tls,
                      bool answered) {
  if (Mentions(status, {"wrong version number"}))
    return absl::StrFormat("the server at %s does not use TLS; connect without it", address);
  if (Mentions(status, {"certificate verify failed"})) {
    return absl::StrFormat(
        "the certificate of the server at %s is from an unknown authority, or is out of date; give "
        "the certificate of the authority that signed it",
        address);
  }
  if (Mentions(status, {"is not in peer certificate"})) {
    return absl::StrFormat(
        "the certificate of the server at %s is for another name; give the name that is on it",
        address);
  }
  if (tls && Mentions(status, {"empty address list"}))
    return "cannot use the TLS files; they must be PEM, and the key must be the certificate's own";
  if (!answered &&
      Mentions(status, {"Socket closed", "reset by peer", "Broken pipe", "andshake"})) {
    return absl::StrFormat("the server at %s closed the connection at once; %s", address,
                           tls ? "it may want a client certificate from an authority that it "
                                 "trusts, or may not use TLS"
                               : "if it uses TLS, connect with TLS");
  }
  return absl::StrFormat("no server answers at %s; start keiro-server or check the address (%s)",
                         address, status.error_message());
}

}  // namespace

bool IsUnsent(const grpc::Status& status) {
  // The last is what a channel says when it cannot load its TLS files.
  return status.error_code() == grpc::UNAVAILABLE &&
         Mentions(status, {"failed to connect to all addresses", "DNS resolution failed",
                           "empty address list"});
}

absl::Status ToError(const grpc::Status& status, const std::string& address,
                     const ClientOptions& options, bool answered) {
  if (IsUnsent(status))
    return absl::UnavailableError(WhyUnsent(status, address, options.tls.has_value(), answered));
  const auto error = [&](absl::StatusCode code, const std::string& what) {
    return absl::Status(code, absl::StrFormat("the server at %s %s", address, what));
  };
  if (status.ok() || WasCutOff(status))
    return error(absl::StatusCode::kUnavailable, "stopped before it finished the call");
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  switch (code) {
    case absl::StatusCode::kUnavailable:
      return error(code, "is unavailable: " + status.error_message());
    case absl::StatusCode::kDeadlineExceeded:
      return error(code, "did not answer in time");
    case absl::StatusCode::kUnauthenticated:
      return error(code, options.token.empty() ? "needs a token, and none was given"
                                               : "does not accept the token");
    default:
      return {code, status.error_message()};
  }
}

}  // namespace keiro
