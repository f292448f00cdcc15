// The SQLite files of a data folder, and of a backup.

#pragma once

#include <filesystem>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/store/database.h"

namespace keiro::store {

// The database within a data folder.
std::filesystem::path DatabaseIn(const std::filesystem::path& folder);

// Locks a data folder and checks its database, first making both if there is nothing there.
absl::StatusOr<std::unique_ptr<Database>> OpenFolder(const std::filesystem::path& folder);

// Opens a backup, or the database of a folder that may be in use, for reading alone.
absl::StatusOr<std::unique_ptr<Database>> OpenFile(const std::filesystem::path& file);

// Makes a backup that holds what `fill` writes, or none if that fails.
absl::Status CreateBackup(const std::filesystem::path& file,
                          absl::FunctionRef<absl::Status(std::unique_ptr<Database>)> fill);

}  // namespace keiro::store
