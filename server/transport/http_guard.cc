#include "server/transport/http_guard.h"

#include <algorithm>

#include <boost/asio/ip/address.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"

namespace keiro::transport {
namespace {

bool IsAllowed(const std::vector<std::string>& allowed, absl::string_view value) {
  return std::ranges::any_of(allowed, [&](const std::string& entry) {
    return entry == "*" || absl::EqualsIgnoreCase(entry, value);
  });
}

bool IsIpAddress(const std::string& host) {
  boost::system::error_code error;
  boost::asio::ip::make_address(host, error);
  return !error;
}

}  // namespace

std::string HostOf(absl::string_view authority) {
  const char end = absl::ConsumePrefix(&authority, "[") ? ']' : ':';
  return std::string{authority.substr(0, authority.rfind(end))};
}

absl::Status HttpGuard::CheckHost(absl::string_view host) const {
  const std::string name = HostOf(host);
  if (absl::EqualsIgnoreCase(name, "localhost") || IsIpAddress(name) || IsAllowed(hosts, name))
    return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrFormat(
      "the Host header names \"%s\", which this server does not expect; allow it with --allow-host "
      "or KEIRO_ALLOW_HOST",
      absl::CHexEscape(name)));
}

absl::Status HttpGuard::CheckOrigin(absl::string_view origin, absl::string_view host,
                                    bool https) const {
  const std::string own = absl::StrCat(https ? "https://" : "http://", host);
  if (origin.empty() || absl::EqualsIgnoreCase(origin, own) || IsAllowed(origins, origin))
    return absl::OkStatus();
  return absl::PermissionDeniedError(absl::StrFormat(
      "pages from \"%s\" may not call this server; allow them with --allow-origin or "
      "KEIRO_ALLOW_ORIGIN",
      absl::CHexEscape(origin)));
}

}  // namespace keiro::transport
