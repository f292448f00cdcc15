// Text files, however an editor saved them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace keiro::formats {

// A line without its line end. It points into the text that it was split from.
struct Line {
  int number = 0;  // From 1.
  absl::string_view text;
};

// The error "FILE:LINE: cause".
absl::Status ErrorAt(absl::string_view file, int line, absl::string_view cause);

// The start of `text` in quotes, safe to show on a terminal.
std::string Quote(absl::string_view text);

// The lines that are not empty. They may end in LF, CRLF or CR, and a UTF-8 byte-order mark is
// skipped. Fails on UTF-16 and on binary data; `file` is only for the message.
absl::StatusOr<std::vector<Line>> SplitLines(absl::string_view file, absl::string_view text);

// The bytes of a file or a pipe.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Creates or replaces a file. If this fails, the file is as it was.
absl::Status WriteFile(const std::string& path, absl::string_view text);

}  // namespace keiro::formats
