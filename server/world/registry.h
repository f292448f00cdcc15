#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <functional>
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
#include "server/world/background.h"
#include "server/world/ending.h"
#include "server/world/names.h"

namespace keiro::world {

// The things of one kind that callers have opened, under ids that cannot be guessed. It frees those
// that have ended within a second, and remembers why the last of them did. Thread-safe.
//
// An Item has a `kNoun`, `Close()`, and `CheckEnding()`, which gives an optional Ending and does
// not wait.
template <typename Item>
class Registry {
 public:
  using Entry = std::pair<std::string, std::shared_ptr<Item>>;

  // `on_count` is told how many there are, whenever that changes.
  explicit Registry(size_t most, std::function<void(size_t)> on_count = nullptr)
      : most_(most), on_count_(std::move(on_count)) {
    Reap();
  }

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
    if (on_count_) on_count_(items_.size());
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

 private:
  void Reap() {
    for (const auto& [id, item] : List()) {
      if (const std::optional<Ending> ending = item->CheckEnding()) Bury(id, *ending);
    }
    reaper_.Post(Clock::now() + std::chrono::seconds(1), [this] { Reap(); });
  }

  void Bury(const std::string& id, Ending ending) {
    const std::lock_guard lock(mutex_);
    if (items_.erase(id) == 0) return;
    if (on_count_) on_count_(items_.size());
    endings_.emplace(id, ending);
    ended_.push_back(id);
    if (ended_.size() <= most_) return;
    endings_.erase(ended_.front());
    ended_.pop_front();
  }

  const size_t most_;
  const std::function<void(size_t)> on_count_;
  const std::string run_ = UnguessableId().substr(0, 8);

  mutable std::mutex mutex_;
  absl::flat_hash_map<std::string, std::shared_ptr<Item>> items_;
  absl::flat_hash_map<std::string, Ending> endings_;  // Of those that ended last,
  std::deque<std::string> ended_;                     // the oldest first.

  Background reaper_{1, Priority::kNormal};  // Last, so that its job ends first.
};

}  // namespace keiro::world
