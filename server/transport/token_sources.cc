#include "server/transport/token_sources.h"

#include <openssl/rand.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "server/grid/status_macros.h"
#include "server/rpc/log.h"
#include "server/transport/secret_file.h"

namespace keiro::transport {
namespace {

constexpr const char* kReadWriteVariable = "KEIRO_TOKEN";
constexpr const char* kReadOnlyVariable = "KEIRO_READ_TOKEN";
constexpr const char* kTokenFile = "the token file";
constexpr size_t kShortestSafeToken = 16;
constexpr int kRandomTokenBytes = 32;

std::optional<std::string> Variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return std::string{absl::StripAsciiWhitespace(value)};
}

std::optional<Access> AccessNamed(absl::string_view word) {
  if (absl::EqualsIgnoreCase(word, "read-write")) return Access::kReadWrite;
  if (absl::EqualsIgnoreCase(word, "read-only")) return Access::kReadOnly;
  return std::nullopt;
}

// As RFC 6750 has it, but that a line of dashes is not one.
bool IsBearerToken(absl::string_view text) {
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("-._~+/", c);
  };
  text = text.substr(0, text.find_last_not_of('=') + 1);
  return std::ranges::all_of(text, allowed) && std::ranges::any_of(text, absl::ascii_isalnum);
}

absl::Status BadToken(const std::string& origin, absl::string_view why) {
  return absl::InvalidArgumentError(absl::StrCat(origin, ": ", why));
}

absl::Status AddToken(Token token, std::vector<Token>& tokens) {
  const absl::string_view secret = token.secret;
  if (secret.empty()) return BadToken(token.origin, "it is empty; give it a token, or unset it");
  // What is left of "$TOKEN read-only" when the variable is unset, or of "TOKEN,read-only".
  if (AccessNamed(secret.substr(secret.find_last_of(",;:=") + 1)).has_value())
    return BadToken(token.origin, "a token and a space must come before read-only or read-write");
  if (!IsBearerToken(secret)) {
    return BadToken(
        token.origin,
        "a token is ASCII letters and digits, with any of - . _ ~ + / and = at its end; "
        "leave out quotes and names, or make one with: openssl rand -hex 32");
  }
  for (const Token& other : tokens) {
    if (other.secret == secret && other.access != token.access)
      return BadToken(token.origin, other.origin + " gives the same token another access");
  }
  if (secret.size() < kShortestSafeToken) {
    rpc::Log(rpc::LogLevel::kWarning,
             "a token is short enough to guess; make one with: openssl rand -hex 32",
             {{"origin", token.origin}});
  }
  tokens.push_back(std::move(token));
  return absl::OkStatus();
}

absl::Status AddTokenLine(absl::string_view line, const std::string& origin,
                          std::vector<Token>& tokens) {
  std::vector<absl::string_view> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  words.erase(std::ranges::find(words, '#', &absl::string_view::front), words.end());
  if (words.empty()) return absl::OkStatus();
  const std::optional<Access> access =
      words.size() == 1 ? Access::kReadWrite : AccessNamed(words[1]);
  if (words.size() > 2 || !access.has_value())
    return BadToken(origin, "a line must be TOKEN, TOKEN read-write or TOKEN read-only");
  // Otherwise a heading, such as "Tokens", would let in whoever guessed it.
  if (words.size() == 1 && words[0].size() < kShortestSafeToken && !AccessNamed(words[0])) {
    return BadToken(origin,
                    absl::StrCat("a word of under ", kShortestSafeToken,
                                 " characters may be a heading; put # before it, or if it is "
                                 "a token, read-write or read-only after it"));
  }
  return AddToken({std::string{words[0]}, *access, origin}, tokens);
}

absl::StatusOr<std::vector<Token>> ReadTokenFile(const std::string& path) {
  if (path.empty()) return BadToken("KEIRO_TOKEN_FILE", "it is empty; name a file, or unset it");
  KEIRO_ASSIGN_OR_RETURN(text, ReadSecretFile(kTokenFile, path));
  if (absl::StrContains(text, '\0')) return BadToken(path, "it is not UTF-8 text; save it as that");
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &text);
  std::vector<Token> tokens;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    KEIRO_RETURN_IF_ERROR(AddTokenLine(line, absl::StrCat(path, ":", ++number), tokens));
  }
  if (tokens.empty()) return BadToken(path, "the token file holds no token");
  return tokens;
}

}  // namespace

TokenSources TokenSources::WithEnvironment(const std::string& file) {
  // The flags take an empty KEIRO_TOKEN_FILE for none. Here it is a file that cannot be read.
  return {file.empty() ? Variable("KEIRO_TOKEN_FILE") : file, Variable(kReadWriteVariable),
          Variable(kReadOnlyVariable)};
}

absl::StatusOr<std::vector<Token>> ReadTokens(const TokenSources& sources) {
  KEIRO_ASSIGN_OR_RETURN(tokens,
                         sources.file ? ReadTokenFile(*sources.file) : std::vector<Token>());
  if (sources.read_write) {
    KEIRO_RETURN_IF_ERROR(
        AddToken({*sources.read_write, Access::kReadWrite, kReadWriteVariable}, tokens));
  }
  if (sources.read_only) {
    KEIRO_RETURN_IF_ERROR(
        AddToken({*sources.read_only, Access::kReadOnly, kReadOnlyVariable}, tokens));
  }
  return std::move(tokens);
}

absl::Status MakeTokenFile(const std::string& path) {
  std::string random(kRandomTokenBytes, '\0');
  if (RAND_bytes(reinterpret_cast<unsigned char*>(random.data()), kRandomTokenBytes) != 1)
    return absl::UnavailableError("cannot make a token: the system gives no random bytes");
  absl::Status made = CreateSecretFile(kTokenFile, path, absl::BytesToHexString(random) + "\n");
  if (!made.ok() && !absl::IsAlreadyExists(made)) return made;
  rpc::Log(rpc::LogLevel::kInfo,
           made.ok() ? "made a token for callers" : "using the token made before",
           {{"file", path}});
  return absl::OkStatus();
}

}  // namespace keiro::transport
