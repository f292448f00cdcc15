// Who may call the server, and how their calls are protected. Both transports ask here.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/transport/tls.h"
#include "server/transport/tokens.h"

namespace keiro::transport {

struct SecurityOptions {
  std::string token_file;  // Beside KEIRO_TOKEN and KEIRO_READ_TOKEN.
  std::string make_token;  // The token file, made if need be, when there is no other token.
  bool insecure = false;   // Make no token, and listen anywhere without one.
  TlsFiles tls;            // No certificate for no TLS.
};

// Copies share their tokens. The default lets everyone in.
struct Security {
  // Fails if one of `addresses`, each HOST:PORT, is beyond loopback and anyone could call it. It
  // binds none of them.
  static absl::StatusOr<Security> Open(const SecurityOptions& options,
                                       const std::vector<std::string>& addresses);

  bool mutual_tls() const { return tls && !tls->pem.client_ca.empty(); }

  // For the log, such as "tokens, TLS".
  std::string Describe() const;

  std::shared_ptr<Tokens> tokens = std::make_shared<Tokens>(TokenSources{});
  std::optional<Tls> tls = std::nullopt;
};

// Tells the operator, seldom, that the caller at `peer` was turned away.
void LogRefusal(const absl::Status& refusal, absl::string_view peer);

}  // namespace keiro::transport
