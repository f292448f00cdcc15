#include "client/formats/text_file.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace keiro::formats {
namespace {

// Twice the largest map, which leaves room for line ends and trailing spaces.
constexpr size_t kMaxFileBytes = 256 << 20;

}  // namespace

absl::Status ErrorAt(absl::string_view file, int line, absl::string_view cause) {
  return ErrorIn(line == 0 ? file : absl::StrCat(file, ":", line), cause);
}

absl::Status ErrorIn(absl::string_view file, absl::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(file, ": ", cause));
}

int LineAt(absl::string_view text, size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string Quote(absl::string_view text) {
  constexpr size_t kShown = 40;
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, kShown)),
                      text.size() > kShown ? "..." : "", "\"");
}

std::string QuoteName(absl::string_view name) {
  return absl::StrCat("\"", absl::Utf8SafeCHexEscape(name), "\"");
}

absl::string_view SkipByteOrderMark(absl::string_view text) {
  return absl::StripPrefix(text, "\xEF\xBB\xBF");
}

absl::Status CheckUtf8Text(absl::string_view file, absl::string_view text) {
  // ASCII characters have a zero byte in UTF-16, with or without a byte-order mark.
  if (absl::StrContains(text.substr(0, 1024), '\0')) {
    return ErrorAt(file, 1, "the file is UTF-16 or binary; save it as ASCII or UTF-8 text");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Line>> SplitLines(absl::string_view file, absl::string_view text) {
  if (absl::Status status = CheckUtf8Text(file, text); !status.ok()) return status;
  text = SkipByteOrderMark(text);
  std::vector<Line> lines;
  int number = 0;
  for (const absl::string_view up_to_lf : absl::StrSplit(text, '\n')) {
    for (const absl::string_view line : absl::StrSplit(absl::StripSuffix(up_to_lf, "\r"), '\r')) {
      ++number;
      if (!line.empty()) lines.push_back({number, line});
    }
  }
  return lines;
}

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  std::string text;
  std::error_code no_size;
  const size_t size = std::filesystem::file_size(path, no_size);
  if (!no_size) text.reserve(std::min(size, kMaxFileBytes));

  std::ifstream file(path, std::ios::binary);
  std::array<char, 1 << 16> block;
  while (file) {
    file.read(block.data(), block.size());
    if (text.size() + file.gcount() > kMaxFileBytes) {
      return absl::InvalidArgumentError(
          absl::StrCat(path, ": the file is over the limit of ", kMaxFileBytes >> 20, " MiB"));
    }
    text.append(block.data(), file.gcount());
  }
  if (!file.eof()) return absl::ErrnoToStatus(errno, absl::StrCat("cannot read ", path));
  return text;
}

absl::Status WriteFile(const std::string& path, absl::string_view text) {
  const auto failure = [&](int error) {
    return absl::ErrnoToStatus(error, "cannot write " + path);
  };
  std::error_code error;
  const std::string target = std::filesystem::weakly_canonical(path, error);  // Follows links.
  if (error) return failure(error.value());

  const std::string draft = absl::StrCat(target, ".", getpid(), ".tmp");
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (file && std::rename(draft.c_str(), target.c_str()) == 0) return absl::OkStatus();
  const int cause = errno;
  std::filesystem::remove(draft, error);
  return failure(cause);
}

}  // namespace keiro::formats
