#include "client/cli/connection_options.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

// The first word of the first line that is not blank or a comment.
absl::StatusOr<std::string> FirstToken(const std::string& file) {
  const absl::StatusOr<std::string> text = formats::ReadFile(file);
  if (!text.ok()) return text.status();
  for (absl::string_view line : absl::StrSplit(*text, '\n', absl::SkipWhitespace())) {
    line = absl::StripAsciiWhitespace(line);
    if (line.front() != '#') return std::string{line.substr(0, line.find_first_of(" \t"))};
  }
  return formats::ErrorIn(file, "it has no token");
}

absl::StatusOr<std::string> ReadToken(const ConnectionOptions& options) {
  if (!options.token_file.empty()) return FirstToken(options.token_file);
  const char* token = std::getenv("KEIRO_TOKEN");
  return std::string{absl::StripAsciiWhitespace(absl::NullSafeStringView(token))};
}

absl::StatusOr<std::optional<TlsOptions>> ReadTls(const ConnectionOptions& options) {
  TlsOptions tls{.name = options.tls_name};
  bool wanted = options.tls || !tls.name.empty();
  for (const auto& [file, pem] : {std::pair{options.tls_ca, &tls.ca},
                                  {options.tls_cert, &tls.cert},
                                  {options.tls_key, &tls.key}}) {
    if (file.empty()) continue;
    absl::StatusOr<std::string> text = formats::ReadFile(file);
    if (!text.ok()) return text.status();
    // An empty list of authorities would mean the system's.
    if (text->empty()) return formats::ErrorIn(file, "it is empty");
    *pem = *std::move(text);
    wanted = true;
  }
  return wanted ? std::optional(std::move(tls)) : std::nullopt;
}

}  // namespace

absl::StatusOr<Client> Connect(const ConnectionOptions& options) {
  absl::StatusOr<std::string> token = ReadToken(options);
  if (!token.ok()) return token.status();
  absl::StatusOr<std::optional<TlsOptions>> tls = ReadTls(options);
  if (!tls.ok()) return tls.status();
  return Client(options.server, {.retry_for = absl::Seconds(options.retry_seconds),
                                 .token = *std::move(token),
                                 .tls = *std::move(tls)});
}

}  // namespace keiro::cli
