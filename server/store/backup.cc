#include "server/store/backup.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"
#include "server/store/sqlite.h"
#include "server/store/store.h"

namespace keiro::store {
namespace {

// Every map of a store that is not ephemeral, checked, as the writes that would make it again.
class Copy {
 public:
  enum class Versions { kKeep, kRenew };

  // It holds one map at a time, and the rest compressed.
  absl::Status Read(Store& source, Versions versions) {
    KEIRO_ASSIGN_OR_RETURN(listed, source.ListHeads());
    std::vector<std::pair<std::string, Head>> heads(listed.begin(), listed.end());
    // Kin come together, and the eldest first.
    std::ranges::sort(heads, {}, [](const auto& named) {
      return std::pair(named.second.terrain, named.second.born);
    });
    std::optional<Known> known;
    for (const auto& [name, unused] : heads) {
      KEIRO_ASSIGN_OR_RETURN(replay, source.Read(name, known));
      if (!replay.head.exists() || replay.birth->ephemeral) continue;
      grid::Map& map = *replay.map;
      const Birth& birth = *replay.birth;
      const auto [terrain, is_new] = terrains_.try_emplace(birth.terrain);
      if (is_new) terrain->second = EncodeTerrain(map);
      Write& write = writes_.emplace_back(Write{name, 0, replay.head.version, {}, {}, birth});
      if (versions == Versions::kRenew)
        write.birth->version = write.version = FirstVersionAfter(write.version);
      write.record = EncodeSnapshot(*write.birth, map);
      known = {birth.terrain, std::move(map)};
    }
    return absl::OkStatus();
  }

  absl::Status WriteTo(Store& target) {
    KEIRO_ASSIGN_OR_RETURN(heads, target.ListHeads());
    if (std::ranges::any_of(heads, [](const auto& named) { return named.second.exists(); })) {
      return absl::FailedPreconditionError(
          absl::StrCat(target.name(), " has maps; restore into an empty store"));
    }
    // In the order of a commit, where a terrain must come with the first map that has it.
    std::ranges::sort(writes_, {}, &Write::name);
    std::map<int64_t, std::string_view> unsent(terrains_.begin(), terrains_.end());
    std::vector<const Write*> writes;
    for (Write& write : writes_) {
      write.follows = heads[write.name].version;
      write.terrain = std::exchange(unsent[write.birth->terrain], {});
      writes.push_back(&write);
    }
    return target.Commit(writes);
  }

  size_t size() const { return writes_.size(); }

 private:
  std::map<int64_t, std::string> terrains_;
  std::vector<Write> writes_;
};

}  // namespace

absl::StatusOr<size_t> BackUp(const Location& location, const std::filesystem::path& file) {
  KEIRO_ASSIGN_OR_RETURN(source, Store::Open(location, Database::Access::kRead));
  Copy copy;
  const auto fill = [&](std::unique_ptr<Database> database) {
    KEIRO_ASSIGN_OR_RETURN(target, Store::Open(std::move(database)));
    KEIRO_RETURN_IF_ERROR(copy.Read(*source, Copy::Versions::kKeep));
    return copy.WriteTo(*target);
  };
  KEIRO_RETURN_IF_ERROR(CreateBackup(file, fill));
  return copy.size();
}

absl::StatusOr<size_t> Restore(const std::filesystem::path& file, const Location& location) {
  KEIRO_ASSIGN_OR_RETURN(database, OpenFile(file));
  KEIRO_ASSIGN_OR_RETURN(source, Store::Open(std::move(database)));
  Copy copy;
  KEIRO_RETURN_IF_ERROR(copy.Read(*source, Copy::Versions::kRenew));
  KEIRO_ASSIGN_OR_RETURN(target, Store::Open(location, Database::Access::kWrite));
  KEIRO_RETURN_IF_ERROR(copy.WriteTo(*target));
  return copy.size();
}

}  // namespace keiro::store
