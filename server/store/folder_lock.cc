#include "server/store/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace keiro::store {

absl::Status LockFolder(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) return absl::ErrnoToStatus(error.value(), absl::StrCat("cannot make ", folder));
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, absl::StrCat("cannot open ", folder));
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return absl::OkStatus();
  close(descriptor);
  return absl::FailedPreconditionError(
      absl::StrCat("another server is using ", folder, "; stop it, or give another --data-dir"));
}

}  // namespace keiro::store
