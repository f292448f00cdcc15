#include "server/transport/tokens.h"

#include <openssl/crypto.h>

#include <mutex>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "server/grid/status_macros.h"

namespace keiro::transport {

absl::Status Tokens::Load() {
  KEIRO_ASSIGN_OR_RETURN(tokens, ReadTokens(sources_));
  const std::lock_guard lock(mutex_);
  tokens_.swap(tokens);
  return absl::OkStatus();
}

absl::Status Tokens::Authorize(absl::string_view authorization,
                               const google::protobuf::Message* request) const {
  if (!required()) return absl::OkStatus();
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) {
    return absl::UnauthenticatedError(
        "this server needs a token; send it as `authorization: Bearer TOKEN`");
  }
  const absl::string_view given = absl::StripAsciiWhitespace(authorization.substr(kScheme.size()));
  std::optional<Access> access;
  const std::shared_lock lock(mutex_);
  for (const Token& token : tokens_) {
    if (token.secret.size() == given.size() &&
        CRYPTO_memcmp(token.secret.data(), given.data(), given.size()) == 0) {
      access = token.access;
    }
  }
  if (!access) return absl::UnauthenticatedError("the token is not one that this server knows");
  return request != nullptr ? Permit(*access, *request) : absl::OkStatus();
}

}  // namespace keiro::transport
