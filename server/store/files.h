// The few things that the store asks of the file system itself.

#pragma once

#include <filesystem>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace keiro::store {

// An open file or folder.
class Descriptor {
 public:
  // A file that `flags` create is for its owner alone.
  static absl::StatusOr<Descriptor> Open(const std::filesystem::path& path, int flags);

  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor();

  int number() const { return number_; }

 private:
  explicit Descriptor(int number) : number_(number) {}

  int number_;
};

// Makes the folder if need be, and keeps other servers out of it while the result is open.
absl::StatusOr<Descriptor> LockFolder(const std::filesystem::path& folder);

// Has `fill` write an empty file of another name, and then gives that the name `path`. So even
// after a power cut, `path` is whole or absent.
absl::Status CreateWhole(const std::filesystem::path& path,
                         absl::FunctionRef<absl::Status(const std::filesystem::path&)> fill);

}  // namespace keiro::store
