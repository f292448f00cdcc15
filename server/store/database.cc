#include "server/store/database.h"

#include "absl/strings/str_format.h"

namespace keiro::store {

absl::Status Conflict() {
  return absl::UnavailableError("other writes to the map kept coming first; try again");
}

bool IsConflict(const absl::Status& status) {
  return absl::IsUnavailable(status) && status == Conflict();
}

absl::Status Damaged(const std::string& database, const std::string& how) {
  return absl::DataLossError(
      absl::StrFormat("%s is damaged, and has been left as it is: %s", database, how));
}

absl::Status DiskFull(const std::string& database) {
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the disk of %s is full, so nothing was changed; free some space and try again", database));
}

}  // namespace keiro::store
