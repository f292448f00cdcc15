#include "client/formats/sources.h"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_replace.h"
#include "client/formats/text_file.h"

namespace keiro::formats {

absl::StatusOr<std::string> Sources::Read(const std::string& path) {
  stamps_.try_emplace(path, StampOf(path));
  return ReadFile(path);
}

absl::StatusOr<std::string> Sources::ReadNamed(const std::string& path) {
  std::error_code absent;
  if (std::filesystem::is_other(path, absent)) return ErrorIn(path, "this is not a regular file");
  return Read(path);
}

Sources Sources::Restamped() const {
  Sources now = *this;
  for (auto& [path, stamp] : now.stamps_) stamp = StampOf(path);
  return now;
}

absl::Time Sources::LastChange() const {
  absl::Time last = absl::InfinitePast();
  for (const auto& [path, stamp] : stamps_) last = std::max(last, stamp.changed);
  return last;
}

Sources::Stamp Sources::StampOf(const std::string& path) {
  struct stat file = {};
  if (stat(path.c_str(), &file) != 0) return {};
  // Unlike the time of modification, this one cannot be set back.
  return {file.st_ino, file.st_size, absl::TimeFromTimespec(file.st_ctim)};
}

std::string PathBeside(const std::string& file, absl::string_view relative) {
  return std::filesystem::path(file).parent_path() / absl::StrReplaceAll(relative, {{"\\", "/"}});
}

}  // namespace keiro::formats
