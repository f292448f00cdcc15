// Where tokens come from: a file, the environment, or a file that the server makes.
//
// A source that is named and gives no token is an error, so that a slip never leaves the server
// open. No error quotes a token, or a line that might hold one.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/transport/access.h"

namespace keiro::transport {

struct Token {
  std::string secret;
  Access access;
  std::string origin;  // For messages: FILE:LINE, or the variable.
};

struct TokenSources {
  // `file`, unless that is empty, KEIRO_TOKEN and KEIRO_READ_TOKEN.
  static TokenSources WithEnvironment(const std::string& file);

  bool empty() const { return !file && !read_write && !read_only; }

  // A token a line, which `read-write` (the default) or `read-only` may follow. A word that begins
  // with `#` begins a comment. A short token needs its access, to tell it from a heading.
  std::optional<std::string> file;
  std::optional<std::string> read_write;
  std::optional<std::string> read_only;
};

// At least one token, unless `sources` is empty.
absl::StatusOr<std::vector<Token>> ReadTokens(const TokenSources& sources);

// Unless `path` exists, makes it with one random read-write token.
absl::Status MakeTokenFile(const std::string& path);

}  // namespace keiro::transport
