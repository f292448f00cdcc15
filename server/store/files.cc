#include "server/store/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"

namespace keiro::store {
namespace {

absl::Status Failure(int error, const char* verb, const std::filesystem::path& path) {
  return absl::ErrnoToStatus(error, absl::StrCat("cannot ", verb, " ", path.string()));
}

absl::Status Sync(const std::filesystem::path& path) {
  KEIRO_ASSIGN_OR_RETURN(file, Descriptor::Open(path, O_RDONLY));
  return fsync(file.number()) == 0 ? absl::OkStatus() : Failure(errno, "sync", path);
}

// A new folder's name is durable only once its parent is synced.
absl::Status MakeFolder(const std::filesystem::path& folder) {
  std::error_code failure;
  if (std::filesystem::exists(folder, failure)) return absl::OkStatus();
  KEIRO_RETURN_IF_ERROR(MakeFolder(folder.parent_path()));
  std::filesystem::create_directory(folder, failure);
  return failure ? Failure(failure.value(), "make", folder) : Sync(folder.parent_path());
}

}  // namespace

absl::StatusOr<Descriptor> Descriptor::Open(const std::filesystem::path& path, int flags) {
  const int number = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (number < 0) return Failure(errno, "open", path);
  return Descriptor(number);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

absl::StatusOr<Descriptor> LockFolder(const std::filesystem::path& folder) {
  KEIRO_RETURN_IF_ERROR(MakeFolder(std::filesystem::absolute(folder)));
  KEIRO_ASSIGN_OR_RETURN(lock, Descriptor::Open(folder, O_RDONLY | O_DIRECTORY));
  if (flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return std::move(lock);
  return absl::FailedPreconditionError(absl::StrCat("another server is using ", folder.string(),
                                                    "; stop it, or give another --data-dir"));
}

absl::Status CreateWhole(const std::filesystem::path& path,
                         absl::FunctionRef<absl::Status(const std::filesystem::path&)> fill) {
  std::string draft = absl::StrCat(path.string(), ".partial-XXXXXX");
  const int number = mkstemp(draft.data());
  if (number < 0) return Failure(errno, "write", path);
  close(number);
  const absl::Cleanup remove = [&] { unlink(draft.c_str()); };
  KEIRO_RETURN_IF_ERROR(fill(draft));
  KEIRO_RETURN_IF_ERROR(Sync(draft));
  if (std::rename(draft.c_str(), path.c_str()) != 0) return Failure(errno, "write", path);
  return Sync(std::filesystem::absolute(path).parent_path());
}

}  // namespace keiro::store
