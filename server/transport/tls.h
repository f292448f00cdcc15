#pragma once

#include <openssl/types.h>

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace keiro::transport {

// How long a new connection may take over its handshake.
inline constexpr auto kHandshakeTime = std::chrono::seconds(20);

// The PEM files of a server's TLS, by their paths or by their contents.
struct TlsFiles {
  std::string certificate;  // And any intermediates after it.
  std::string key;
  std::string client_ca;  // Empty unless callers need certificates too.
};

// A certificate, with a key that is known to match it. Immutable.
struct Tls {
  // An error names the file and what is wrong with it.
  static absl::StatusOr<Tls> Load(const TlsFiles& paths);

  TlsFiles pem;
  // For TLS 1.2 and later. If it is mutual, it refuses a bad certificate but not a missing one,
  // which is left to the server, so that probes need none.
  std::shared_ptr<SSL_CTX> context;
};

}  // namespace keiro::transport
