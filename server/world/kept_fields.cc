#include "server/world/kept_fields.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/world/names.h"
#include "server/world/process_memory.h"

namespace keiro::world {
namespace {

constexpr auto kTimeBetweenPages = std::chrono::minutes(1);

}  // namespace

absl::StatusOr<std::string> KeptFields::Keep(std::shared_ptr<const Field> field) {
  const std::lock_guard lock(mutex_);
  std::erase_if(kept_, [](const auto& entry) { return entry.second.released; });
  size_t bytes = field->flow.bytes();
  for (const auto& [id, kept] : kept_) bytes += kept.field->flow.bytes();
  if (bytes > most_bytes_) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("flow fields that are being read are limited to %d bytes in all; retry "
                        "when some are done, or give `max_cost`",
                        most_bytes_));
  }
  KEIRO_RETURN_IF_ERROR(search::Interrupt::Afford(0, Need::kLasting));
  return kept_.emplace(UnguessableId(), Kept{std::move(field), Clock::now() + kTimeBetweenPages})
      .first->first;
}

absl::StatusOr<std::shared_ptr<const Field>> KeptFields::Find(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto found = kept_.find(id);
  if (found == kept_.end())
    return absl::AbortedError("the flow field is no longer kept; ask for it again from the start");
  found->second.until = Clock::now() + kTimeBetweenPages;
  return found->second.field;
}

void KeptFields::Release(const std::string& id) {
  const std::lock_guard lock(mutex_);
  if (const auto found = kept_.find(id); found != kept_.end()) found->second.released = true;
}

void KeptFields::DropExpired() {
  const std::lock_guard lock(mutex_);
  std::erase_if(kept_,
                [now = Clock::now()](const auto& entry) { return entry.second.until < now; });
}

}  // namespace keiro::world
