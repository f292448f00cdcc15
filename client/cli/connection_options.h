// The flags that say how to reach the server, and the client that they make.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "keiro/client.h"

namespace keiro::cli {

struct ConnectionOptions {
  std::string server = kDefaultAddress;
  double retry_seconds = absl::ToDoubleSeconds(ClientOptions().retry_for);
  std::string token_file;  // Without it the token is that in $KEIRO_TOKEN, if any.
  bool tls = false;        // Any of the rest implies it.
  std::string tls_ca;
  std::string tls_cert;
  std::string tls_key;
  std::string tls_name;
};

// Fails if a file cannot be read. It makes no call.
absl::StatusOr<Client> Connect(const ConnectionOptions& options);

}  // namespace keiro::cli
