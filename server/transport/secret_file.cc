#include "server/transport/secret_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace keiro::transport {
namespace {

constexpr size_t kMaxSecretFileBytes = 1 << 20;

absl::Status SecretFileError(const char* verb, absl::string_view what, const std::string& path) {
  const int error = errno;
  return absl::ErrnoToStatus(error, absl::StrCat("cannot ", verb, " ", what, " \"", path, "\""));
}

}  // namespace

absl::StatusOr<std::string> ReadSecretFile(absl::string_view what, const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  if (file == nullptr) return SecretFileError("read", what, path);
  std::string contents(kMaxSecretFileBytes + 1, '\0');
  contents.resize(std::fread(contents.data(), 1, contents.size(), file.get()));
  if (std::ferror(file.get()) != 0) return SecretFileError("read", what, path);
  if (contents.size() > kMaxSecretFileBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat(what, " \"", path, "\" is over 1 MiB, which is the limit"));
  }
  contents.shrink_to_fit();
  return contents;
}

absl::Status CreateSecretFile(absl::string_view what, const std::string& path,
                              absl::string_view contents) {
  std::error_code ignored;  // If it matters, open fails too.
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return SecretFileError("make", what, path);
  errno = ENOSPC;  // A short write sets none.
  const bool stored =
      write(file, contents.data(), contents.size()) == std::ssize(contents) && fsync(file) == 0;
  absl::Status status = stored ? absl::OkStatus() : SecretFileError("write", what, path);
  close(file);
  if (!stored) unlink(path.c_str());
  return status;
}

}  // namespace keiro::transport
