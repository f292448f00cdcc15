// How a client reaches its server.
#pragma once

#include <optional>
#include <string>

#include "absl/time/time.h"

namespace keiro {

// Certificates and keys are the text of PEM files, not their paths.
struct TlsOptions {
  std::string ca = {};    // The authorities to trust. Empty for the system's.
  std::string cert = {};  // With `key`, for a server that asks its clients for a certificate.
  std::string key = {};
  std::string name = {};  // The name on the server's certificate, if not the address's host.
};

struct ClientOptions {
  // Bounds each call with its retries, or each page of a paged one.
  absl::Duration timeout = absl::Minutes(1);
  // How long after its first failure a call may be sent again. Zero turns off retries, and with
  // them the reopening of lost groups and of watches. Keep it under the ten minutes for which the
  // server remembers a request id.
  absl::Duration retry_for = absl::Seconds(15);
  std::string token = {};
  std::optional<TlsOptions> tls = std::nullopt;
};

}  // namespace keiro
