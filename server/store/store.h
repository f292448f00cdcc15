#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/map.h"
#include "server/store/codec.h"
#include "server/store/database.h"
#include "server/store/location.h"

namespace keiro::store {

// How long a request's id, and a deleted map's last version, are remembered.
inline constexpr std::chrono::minutes kReceiptLife(10);

// The last that was stored under a name. All 0 if nothing was.
struct Head {
  uint64_t version = 0;
  uint64_t born = 0;  // The map's first version, or 0 if it was deleted.
  int64_t terrain = 0;
  uint64_t stamp = 0;

  bool exists() const { return born != 0; }
};

// What makes a write apply once.
struct Request {
  std::string id = {};  // Empty for none.
  uint64_t fingerprint = 0;
};

// Of the parts, end to end. It is the same in every release.
uint64_t Fingerprint(std::initializer_list<std::string_view> parts);

// A version's *stamp* sums up the edits since its map's birth. If a database goes back in time, it
// tells a version from the one that had its number before.
uint64_t StampAfter(uint64_t stamp, std::string_view edit_record);

struct Receipt {
  uint64_t fingerprint = 0;
  uint64_t version = 0;
};

// The next version under a name.
struct Write {
  std::string name;
  uint64_t follows = 0;  // It is a Conflict unless this is the head's version.
  uint64_t version = 0;
  std::string record;
  Request request = {};  // It is a Conflict too if this has a receipt.
  // Unless it is an edit: the new map's, or all 0 for a deletion.
  std::optional<Birth> birth = std::nullopt;
  std::string_view terrain = {};  // Encoded, if the birth's is not stored yet.
  uint64_t follows_stamp = 0;     // For an edit, it is a Conflict unless this is the head's too.
  bool only_if_lapsed = false;    // And for this, unless the head's lease has run out.
};

// What a reader holds already, and so need not be sent.
struct Known {
  int64_t terrain = 0;
  grid::Map map;         // Any that has that terrain.
  uint64_t version = 0;  // If it is a version of the very map being read,
  uint64_t stamp = 0;    // and with it, this.
};

// A map at its head, as its log leads there.
struct Replay {
  Head head;
  std::optional<Birth> birth = std::nullopt;    // If it began from a snapshot, not the known map.
  std::optional<grid::Map> map = std::nullopt;  // Unless there is no way there, or no need.
  size_t changes = 0;                           // That were replayed.
};

// Maps in a database, each as a log of its versions under its name.
//
// A write names the version that it follows, so however many servers write, a name has one history.
// Whatever is read has been checked, and damage is DATA_LOSS. Thread-safe.
class Store {
 public:
  // Told of each failure that is not a Conflict.
  using Observer = std::function<void(const absl::Status&)>;

  // For reading, a folder may be in use by a server.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const Location& location,
                                                     Database::Access access,
                                                     Observer on_failure = nullptr);
  // Fails if the format is of a later release.
  static absl::StatusOr<std::unique_ptr<Store>> Open(std::unique_ptr<Database> database,
                                                     Observer on_failure = nullptr);

  const std::string& name() const { return database_->name(); }

  absl::StatusOr<std::vector<Head>> ReadHeads(std::span<const std::string> names);
  // Those of the names after `after`, with the deletions that are still remembered.
  absl::StatusOr<std::map<std::string, Head>> ListHeads(const std::string& after = "",
                                                        int64_t most = INT64_MAX);
  absl::StatusOr<Replay> Read(const std::string& name, const std::optional<Known>& known);
  absl::StatusOr<std::optional<Receipt>> FindReceipt(const std::string& name,
                                                     const std::string& id);

  // Stores all or none.
  absl::Status Commit(std::vector<const Write*> writes);
  // Puts a snapshot of a stored version in the place of the records up to it.
  absl::Status Compact(const std::string& name, uint64_t version, const std::string& snapshot);

  // Starts these maps' leases afresh.
  absl::Status Renew(std::span<const std::string> names);
  // Some maps with leases of at most `longest` that ran out `ago` or earlier, and their births.
  absl::StatusOr<std::map<std::string, uint64_t>> FindLapsed(std::chrono::milliseconds longest,
                                                             std::chrono::milliseconds ago);

  // Drops terrains that no map has, and some of the receipts and deletions that are older than
  // kReceiptLife. To keep up, call it every second or oftener.
  absl::Status Tidy();

 private:
  Store(std::unique_ptr<Database> database, Observer on_failure)
      : database_(std::move(database)), on_failure_(std::move(on_failure)) {}

  absl::Status Run(Database::Access access, std::span<const Statement> statements);
  absl::Status Query(const Statement& statement) {
    return Run(Database::Access::kRead, {&statement, 1});
  }

  const std::unique_ptr<Database> database_;
  const Observer on_failure_;
};

// A first version above `last`. Versions start from the time in microseconds, and no map is edited
// that often, so they are above all earlier ones even where those have been forgotten.
uint64_t FirstVersionAfter(uint64_t last);

}  // namespace keiro::store
