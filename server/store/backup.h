// A backup is one SQLite file, whichever store it came from, so it also moves maps between stores.

#pragma once

#include <cstddef>
#include <filesystem>

#include "absl/status/statusor.h"
#include "server/store/location.h"

namespace keiro::store {

// Writes a new file with each map of a store, which may be in use, as it was at some moment of the
// call. Returns how many there were.
absl::StatusOr<size_t> BackUp(const Location& location, const std::filesystem::path& file);

// Puts all the maps of a backup, or none, into a store that has no maps. They get new versions,
// since those that followed their old ones may have been used.
absl::StatusOr<size_t> Restore(const std::filesystem::path& file, const Location& location);

}  // namespace keiro::store
