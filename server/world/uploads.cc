#include "server/world/uploads.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/map.h"
#include "server/grid/status_macros.h"
#include "server/world/names.h"
#include "server/world/overloaded.h"
#include "server/world/process_memory.h"

namespace keiro::world {
namespace {

absl::Status NoSuchUpload() {
  return absl::NotFoundError(
      "there is no such upload: it was used, or has expired; begin it again");
}

}  // namespace

absl::StatusOr<std::string> Uploads::Write(const std::string& id, uint64_t offset,
                                           std::string_view cells) {
  const std::lock_guard lock(mutex_);
  const size_t held = Prune();
  auto upload = uploads_.find(id);
  const bool begins = upload == uploads_.end();
  if (begins && !id.empty()) return NoSuchUpload();

  const size_t size = begins ? 0 : upload->second.cells.size();
  if (offset > size) {
    return absl::OutOfRangeError(
        absl::StrFormat("the page begins at cell %d, but the upload has only %d", offset, size));
  }
  const size_t new_size = std::max(size, offset + cells.size());
  if (new_size > grid::kMaxCells) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the upload has more than %d cells, the limit of a map", grid::kMaxCells));
  }
  if (held + (new_size - size) > limits_.bytes || (begins && uploads_.size() == limits_.uploads)) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "unfinished uploads are limited to %d, of %d bytes in all; retry when some have finished",
        limits_.uploads, limits_.bytes));
  }
  KEIRO_RETURN_IF_ERROR(Afford(id, new_size - size));
  if (begins) upload = uploads_.try_emplace(UnguessableId()).first;
  // Room costs nothing until it is written to, and each move to more room copies every page.
  constexpr size_t kGrowth = 16;
  if (new_size > upload->second.cells.capacity())
    upload->second.cells.reserve(std::min<size_t>(kGrowth * new_size, grid::kMaxCells));
  upload->second.cells.replace(offset, cells.size(), cells);
  upload->second.expiry = Clock::now() + limits_.idle;
  return upload->first;
}

absl::StatusOr<std::string> Uploads::Take(const std::string& id) {
  const std::lock_guard lock(mutex_);
  Prune();
  const auto upload = uploads_.find(id);
  if (upload == uploads_.end()) return NoSuchUpload();
  KEIRO_RETURN_IF_ERROR(Afford(id, kMapBytesPerCell * upload->second.cells.size()));
  return std::move(uploads_.extract(upload).mapped().cells);
}

absl::Status Uploads::Afford(const std::string& id, size_t bytes) {
  absl::Status status = search::Interrupt::Afford(bytes, Need::kLasting);
  if (!status.ok() && !IsOverloaded(status)) uploads_.erase(id);
  return status;
}

void Uploads::DropExpired() {
  const std::lock_guard lock(mutex_);
  Prune();
}

size_t Uploads::Prune() {
  const Clock::time_point now = Clock::now();
  std::erase_if(uploads_, [&](const auto& upload) { return upload.second.expiry <= now; });
  size_t bytes = 0;
  for (const auto& [id, upload] : uploads_) bytes += upload.cells.size();
  return bytes;
}

}  // namespace keiro::world
