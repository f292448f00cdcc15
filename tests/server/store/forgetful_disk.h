#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "tests/server/support/model.h"

namespace keiro::test {

// While it exists, SQLite's files go through it, and it knows what a power cut would leave of them.
// It must outlive them. Thread-safe.
class ForgetfulDisk {
 public:
  // A disk that lies says that it has synced when it has not.
  explicit ForgetfulDisk(bool lies = false);
  ForgetfulDisk(const ForgetfulDisk&) = delete;
  ForgetfulDisk& operator=(const ForgetfulDisk&) = delete;
  ~ForgetfulDisk();

  // Puts in `remains` what has been synced in `folder`, and by chance some of the other writes.
  void Cut(const std::filesystem::path& folder, const std::filesystem::path& remains,
           int percent_kept, Dice& dice);

 private:
  // With no bytes, it sets the file's size.
  struct Write {
    void ApplyTo(std::string& file) const;

    size_t offset = 0;
    std::string bytes = {};
  };
  struct File {
    std::string synced;
    std::vector<Write> since = {};
  };
  struct Handle;

  static int Open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* opened);
  static Handle& HandleOf(sqlite3_file* file);
  void Note(File& file, Write write);
  void Sync(File& file);

  const bool lies_;
  sqlite3_vfs* const real_ = sqlite3_vfs_find(nullptr);
  sqlite3_vfs vfs_ = *real_;

  std::mutex mutex_;
  std::map<std::filesystem::path, File> files_;
};

}  // namespace keiro::test
