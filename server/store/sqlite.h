// The SQLite files of a data folder, and of a backup.

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/store/database.h"

namespace keiro::store {

// Locks a data folder and checks its database, first making both if there is nothing there.
absl::StatusOr<std::unique_ptr<Database>> OpenFolder(const std::filesystem::path& folder);

// These open for reading alone: a folder, which may be in use, or a backup.
absl::StatusOr<std::unique_ptr<Database>> ReadFolder(const std::filesystem::path& folder);
absl::StatusOr<std::unique_ptr<Database>> OpenFile(const std::filesystem::path& file,
                                                   int64_t least_commits = 0);

// Makes a backup that holds what `fill` writes, or none if that fails.
absl::Status CreateBackup(const std::filesystem::path& file,
                          absl::FunctionRef<absl::Status(std::unique_ptr<Database>)> fill);

}  // namespace keiro::store
