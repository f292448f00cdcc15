#ifndef KEIRO_SERVER_WORLD_FOLDER_LOCK_H_
#define KEIRO_SERVER_WORLD_FOLDER_LOCK_H_

#include <string>

#include "absl/status/status.h"

namespace keiro::world {

// Makes the folder if need be, and keeps other servers out of it until this process ends.
absl::Status LockFolder(const std::string& folder);

}  // namespace keiro::world

#endif  // KEIRO_SERVER_WORLD_FOLDER_LOCK_H_
