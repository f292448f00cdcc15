#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace keiro::transport {

// Keeps web pages from using a browser to reach the server. A page on another site gives itself
// away by its Origin header, or, if it has pointed its own name at this machine, by its Host
// header.
//
// In either list, "*" allows all. Letter case does not matter.
struct HttpGuard {
  // Names, without ports. `localhost` and IP addresses, which no site can take over, need no entry.
  std::vector<std::string> hosts = {};
  // As browsers send them: SCHEME://HOST[:PORT]. The server's own needs no entry.
  std::vector<std::string> origins = {};

  // These take the headers' values, and fail with PERMISSION_DENIED.
  absl::Status CheckHost(absl::string_view host) const;
  absl::Status CheckOrigin(absl::string_view origin, absl::string_view host, bool https) const;
};

// The HOST of HOST[:PORT], without the brackets of an IPv6 address.
std::string HostOf(absl::string_view authority);

}  // namespace keiro::transport
