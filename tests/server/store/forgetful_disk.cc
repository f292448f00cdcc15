#include "forgetful_disk.h"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <utility>

namespace keiro::test {
namespace {

ForgetfulDisk* the_disk = nullptr;

}  // namespace

// It lies just after the real file, whose methods it takes the place of.
struct ForgetfulDisk::Handle {
  sqlite3_io_methods methods;
  const sqlite3_io_methods* real;
  File* file;
};

ForgetfulDisk::ForgetfulDisk(bool lies) : lies_(lies) {
  the_disk = this;
  vfs_.zName = "forgetful";
  vfs_.szOsFile += sizeof(Handle);
  vfs_.xOpen = Open;
  sqlite3_vfs_register(&vfs_, /*makeDflt=*/1);
}

ForgetfulDisk::~ForgetfulDisk() {
  sqlite3_vfs_unregister(&vfs_);
  sqlite3_vfs_register(real_, /*makeDflt=*/1);
}

ForgetfulDisk::Handle& ForgetfulDisk::HandleOf(sqlite3_file* file) {
  return *reinterpret_cast<Handle*>(reinterpret_cast<char*>(file) + the_disk->real_->szOsFile);
}

int ForgetfulDisk::Open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
                        int* opened) {
  const int code = the_disk->real_->xOpen(the_disk->real_, name, file, flags, opened);
  if (code != SQLITE_OK || (flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)) == 0) return code;
  std::ifstream stream(name, std::ios::binary);
  const std::lock_guard lock(the_disk->mutex_);
  File& known =
      the_disk->files_.try_emplace(name, File{{std::istreambuf_iterator<char>(stream), {}}})
          .first->second;
  Handle& handle = HandleOf(file) = {*file->pMethods, file->pMethods, &known};
  handle.methods.xWrite = [](sqlite3_file* self, const void* data, int size, sqlite3_int64 offset) {
    the_disk->Note(*HandleOf(self).file, {static_cast<size_t>(offset),
                                          std::string(static_cast<const char*>(data), size)});
    return HandleOf(self).real->xWrite(self, data, size, offset);
  };
  handle.methods.xTruncate = [](sqlite3_file* self, sqlite3_int64 size) {
    the_disk->Note(*HandleOf(self).file, {static_cast<size_t>(size)});
    return HandleOf(self).real->xTruncate(self, size);
  };
  handle.methods.xSync = [](sqlite3_file* self, int how) {
    const int synced = HandleOf(self).real->xSync(self, how);
    the_disk->Sync(*HandleOf(self).file);
    return synced;
  };
  file->pMethods = &handle.methods;
  return SQLITE_OK;
}

void ForgetfulDisk::Write::ApplyTo(std::string& file) const {
  if (bytes.empty() || file.size() < offset + bytes.size()) file.resize(offset + bytes.size());
  file.replace(offset, bytes.size(), bytes);
}

void ForgetfulDisk::Note(File& file, Write write) {
  const std::lock_guard lock(mutex_);
  file.since.push_back(std::move(write));
}

void ForgetfulDisk::Sync(File& file) {
  if (lies_) return;
  const std::lock_guard lock(mutex_);
  for (const Write& write : std::exchange(file.since, {})) write.ApplyTo(file.synced);
}

void ForgetfulDisk::Cut(const std::filesystem::path& folder, const std::filesystem::path& remains,
                        int percent_kept, Dice& dice) {
  const std::lock_guard lock(mutex_);
  for (const auto& [path, file] : files_) {
    if (path.parent_path() != std::filesystem::canonical(folder)) continue;
    std::string bytes = file.synced;
    for (const Write& write : file.since) {
      if (dice.Percent(percent_kept)) write.ApplyTo(bytes);
    }
    std::ofstream(remains / path.filename(), std::ios::binary) << bytes;
  }
  // The others belong to worlds that have gone.
  std::erase_if(files_, [&](const auto& named) {
    return named.first.parent_path() != std::filesystem::canonical(folder);
  });
}

}  // namespace keiro::test
