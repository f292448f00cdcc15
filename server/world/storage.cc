#include "server/world/storage.h"

#include <algorithm>
#include <vector>

namespace keiro::world {

Storage::Storage(std::unique_ptr<store::Store> store, bool shared,
                 store::Committer::Observer on_commit)
    : store_(std::move(store)),
      shared_(shared),
      committer_(*store_, std::move(on_commit)),
      head_reads_([this](store::Batcher<HeadRead>::Jobs reads) { ReadHeads(reads); }) {}

absl::StatusOr<store::Head> Storage::ReadHead(const std::string& name) {
  const auto read = std::make_shared<HeadRead>();
  read->name = name;
  head_reads_.Await(head_reads_.Add(read));
  return read->head;
}

void Storage::ReadHeads(store::Batcher<HeadRead>::Jobs reads) {
  std::vector<std::string> names;
  for (const auto& read : reads) names.push_back(read->name);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  const absl::StatusOr<std::vector<store::Head>> heads = store_->ReadHeads(names);
  for (const auto& read : reads) {
    if (heads.ok()) {
      read->head = (*heads)[std::ranges::lower_bound(names, read->name) - names.begin()];
    } else {
      read->head = heads.status();
    }
  }
}

void Storage::Compact(const std::string& name, const store::Birth& birth, Version version) {
  const std::lock_guard lock(mutex_);
  if (to_compact_.insert_or_assign(name, std::pair(birth, std::move(version))).second)
    compactor_.Post(Clock::now(), [this, name] { CompactNow(name); });
}

void Storage::CompactNow(const std::string& name) {
  std::unique_lock lock(mutex_);
  const auto [birth, version] = std::move(to_compact_.extract(name).mapped());
  lock.unlock();
  // If it fails the log is as good as before, and the store has told its observer.
  store_->Compact(name, version.number, store::EncodeSnapshot(birth, version.map)).IgnoreError();
}

}  // namespace keiro::world
