// The files that one map was read from, kept to tell when it must be read again.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace keiro::formats {

// A file is stamped before it is read, and also if it cannot be, so no later change is missed.
class Sources {
 public:
  absl::StatusOr<std::string> Read(const std::string& path);

  // Reads a file that another one names. It may not be a pipe or a device.
  absl::StatusOr<std::string> ReadNamed(const std::string& path);

  // The same files, as they are now. Equal to this if none has changed.
  Sources Restamped() const;

  absl::Time LastChange() const;

  bool operator==(const Sources&) const = default;

 private:
  struct Stamp {
    uint64_t inode = 0;
    int64_t size = 0;
    absl::Time changed;

    bool operator==(const Stamp&) const = default;
  };

  static Stamp StampOf(const std::string& path);

  std::map<std::string, Stamp> stamps_;
};

// The path that `file` means by `relative`.
std::string PathBeside(const std::string& file, absl::string_view relative);

}  // namespace keiro::formats
