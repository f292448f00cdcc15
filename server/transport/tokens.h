#pragma once

#include <shared_mutex>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"
#include "server/transport/access.h"
#include "server/transport/token_sources.h"

namespace keiro::transport {

// The tokens that let a caller in. With no sources, everyone has read-write access.
//
// The time that a check takes does not depend on how much of a guess is right. Thread-safe.
class Tokens {
 public:
  // Until Load succeeds, no token is known.
  explicit Tokens(TokenSources sources) : sources_(std::move(sources)) {}

  // Reads the sources afresh. A failure leaves the tokens as they were.
  absl::Status Load();

  bool required() const { return !sources_.empty(); }

  // Whether the caller whose `authorization` header this is, "Bearer TOKEN", may make `request`, as
  // in Permit. If that is null, any token will do. None, or a wrong one, is UNAUTHENTICATED.
  absl::Status Authorize(absl::string_view authorization,
                         const google::protobuf::Message* request) const;

 private:
  const TokenSources sources_;
  mutable std::shared_mutex mutex_;
  std::vector<Token> tokens_;
};

}  // namespace keiro::transport
