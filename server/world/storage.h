#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "server/store/batcher.h"
#include "server/store/committer.h"
#include "server/store/store.h"
#include "server/world/background.h"
#include "server/world/version.h"

namespace keiro::world {

// A store, as the many threads of one server use it. Thread-safe.
class Storage {
 public:
  Storage(std::unique_ptr<store::Store> store, bool shared, store::Committer::Observer on_commit);

  // Whether there is one, and other servers write to it too.
  friend bool IsShared(const Storage* storage) { return storage != nullptr && storage->shared_; }

  store::Store& store() { return *store_; }
  store::Committer& committer() { return committer_; }

  // As it was at some moment of this call. One trip to the database serves all that are waiting.
  absl::StatusOr<store::Head> ReadHead(const std::string& name);

  // Soon puts a snapshot of this stored version, or a later one, in the place of its log.
  void Compact(const std::string& name, const store::Birth& birth, Version version);

 private:
  struct HeadRead {
    std::string name;
    absl::StatusOr<store::Head> head;
  };

  void ReadHeads(store::Batcher<HeadRead>::Jobs reads);
  void CompactNow(const std::string& name);

  const std::unique_ptr<store::Store> store_;
  const bool shared_;
  store::Committer committer_;
  store::Batcher<HeadRead> head_reads_;

  std::mutex mutex_;
  std::map<std::string, std::pair<store::Birth, Version>> to_compact_;
  // Last, so that its job ends first. Edits wait while it writes, so it must not be starved.
  Background compactor_{1, Priority::kNormal};
};

}  // namespace keiro::world
