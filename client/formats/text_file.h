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

// The error "FILE:LINE: cause", or "FILE: cause" if the line is 0.
absl::Status ErrorAt(absl::string_view file, int line, absl::string_view cause);
absl::Status ErrorIn(absl::string_view file, absl::string_view cause);

// The number of the line that has the byte at `offset`.
int LineAt(absl::string_view text, size_t offset);

// The start of `text` in quotes, safe to show on a terminal.
std::string Quote(absl::string_view text);

// The same for a name, which may have letters that are not ASCII.
std::string QuoteName(absl::string_view name);

// What follows a UTF-8 byte-order mark, if there is one.
absl::string_view SkipByteOrderMark(absl::string_view text);

// Fails on UTF-16 and on binary data; `file` is only for the message.
absl::Status CheckUtf8Text(absl::string_view file, absl::string_view text);

// The lines that are not empty. They may end in LF, CRLF or CR, and a UTF-8 byte-order mark is
// skipped. Fails as CheckUtf8Text does.
absl::StatusOr<std::vector<Line>> SplitLines(absl::string_view file, absl::string_view text);

// The bytes of a file or a pipe.
absl::StatusOr<std::string> ReadFile(const std::string& path);

// Creates or replaces a file. If this fails, the file is as it was.
absl::Status WriteFile(const std::string& path, absl::string_view text);

}  // namespace keiro::formats
