#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/world/ending.h"
#include "server/world/names.h"

namespace keiro::world {

// The tenants of one kind, under ids that cannot be guessed. It remembers why the last of those
// that are gone ended. An Item is a Tenant with a `kNoun`. Thread-safe.
template <typename Item>
class Registry {
 public:
  using Entry = std::pair<std::string, std::shared_ptr<Item>>;

  explicit Registry(size_t most) : most_(most) {}

  // Returns its id, "RUN.SECRET.MAP", which names this run of the server and tells a client where
  // to send its calls.
  absl::StatusOr<std::string> Add(const std::string& map, std::shared_ptr<Item> item) {
    std::string id = absl::StrCat(run_, ".", UnguessableId(), ".", absl::WebSafeBase64Escape(map));
    const std::lock_guard lock(mutex_);
    if (items_.size() == most_) {
      return absl::ResourceExhaustedError(absl::StrFormat(
          "the server holds %d %ss, which is the limit; close one", most_, Item::kNoun));
    }
    items_.emplace(id, std::move(item));
    return id;
  }

  // For one that is gone, the error says why.
  absl::StatusOr<std::shared_ptr<Item>> Find(const std::string& id) const {
    const std::lock_guard lock(mutex_);
    if (const auto item = items_.find(id); item != items_.end()) return item->second;
    const auto ending = endings_.find(id);
    return StatusOf(Item::kNoun, ending == endings_.end() ? Ending::kLost : ending->second);
  }

  // Harmless if it is gone already.
  void Close(const std::string& id) {
    const absl::StatusOr<std::shared_ptr<Item>> item = Find(id);
    if (!item.ok()) return;
    (*item)->Close();
    Bury(id, Ending::kClosed);
  }

  size_t size() const {
    const std::lock_guard lock(mutex_);
    return items_.size();
  }

  std::vector<Entry> List() const {
    const std::lock_guard lock(mutex_);
    return {items_.begin(), items_.end()};
  }

  // Frees those that have ended.
  void Reap() {
    for (const auto& [id, item] : List()) {
      if (const std::optional<Ending> ending = item->CheckEnding()) Bury(id, *ending);
    }
  }

 private:
  void Bury(const std::string& id, Ending ending) {
    const std::lock_guard lock(mutex_);
    if (items_.erase(id) == 0) return;
    endings_.emplace(id, ending);
    ended_.push_back(id);
    if (ended_.size() <= most_) return;
    endings_.erase(ended_.front());
    ended_.pop_front();
  }

  const size_t most_;
  const std::string run_ = UnguessableId().substr(0, 8);

  mutable std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Item>> items_;
  absl::flat_hash_map<std::string, Ending> endings_;  // Of those that ended last,
  std::deque<std::string> ended_;                     // the oldest first.
};

}  // namespace keiro::world
