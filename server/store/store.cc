#include "server/store/store.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/store/postgres.h"
#include "server/store/schema.h"
#include "server/store/sqlite.h"

namespace keiro::store {
namespace {

using enum Database::Access;

constexpr int64_t kReceiptMillis = kReceiptLife / std::chrono::milliseconds(1);

// Of a body and its place, so that a record in the wrong place is damage too.
int64_t Checksum(std::string_view name, uint64_t number, std::string_view body) {
  uLong crc = 0;
  for (const std::string_view part : {name, std::string_view(absl::StrCat("@", number)), body})
    crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  return static_cast<int64_t>(crc);
}

Head HeadOf(Row row) {
  return {static_cast<uint64_t>(row[0].number), static_cast<uint64_t>(row[1].number),
          row[2].number};
}

Statement SelectHead(const std::string& name, Head& head) {
  return {"SELECT version, born, terrain FROM keiro_maps WHERE name = $1",
          {name},
          [&head](Row row) { head = HeadOf(row); }};
}

Statement DropRecordsBefore(const std::string& name, uint64_t version) {
  return {"DELETE FROM keiro_records WHERE name = $1 AND version < $2", {name, version}};
}

// Makes a name's head that of a new map, or of a deletion.
void AddBirth(const Write& write, std::vector<Statement>& statements) {
  const Birth& birth = *write.birth;
  if (!write.terrain.empty()) {
    statements.push_back(
        {"INSERT INTO keiro_terrains VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
         {birth.terrain, Checksum("", birth.terrain, write.terrain), write.terrain}});
  }
  const int64_t lease = birth.lease.value_or(std::chrono::milliseconds()).count();
  statements.push_back(
      {"INSERT INTO keiro_maps VALUES ($1, $3, $4, NULLIF($5, 0), $6, keiro_now() + NULLIF($7, 0)) "
       "ON CONFLICT (name) DO UPDATE SET version = CASE WHEN keiro_maps.version = $2 THEN $3 END, "
       "born = $4, terrain = excluded.terrain, lease = $6, expires = excluded.expires",
       {write.name, write.follows, write.version, birth.version, birth.terrain, lease,
        birth.version == 0 ? kReceiptMillis : lease}});
  statements.push_back(DropRecordsBefore(write.name, write.version));
}

// Checks the rows of one map as they come, and makes a Log of them.
class LogReader {
 public:
  LogReader(const std::string& name, const std::optional<Known>& known)
      : name_(name), known_(known), last_(known.has_value() ? known->version : 0) {}

  std::array<Statement, 3> Statements() {
    return {SelectHead(name_, log_.head),
            {"SELECT id, checksum, body FROM keiro_terrains "
             "WHERE id = (SELECT terrain FROM keiro_maps WHERE name = $1) AND id <> $2",
             {name_, known_.has_value() ? known_->terrain : int64_t{0}},
             [this](Row row) { status_.Update(TakeTerrain(row)); }},
            {"SELECT version, checksum, body FROM keiro_records "
             "WHERE name = $1 AND version > $2 ORDER BY version",
             {name_, last_},
             [this](Row row) { status_.Update(TakeRecord(row)); }}};
  }

  absl::StatusOr<Log> Finish() && {
    KEIRO_RETURN_IF_ERROR(status_);
    const Head& head = log_.head;
    if (records_ == 0 && head.version <= last_) return Log{head};
    if (head.version != last_ || head.exists() == deleted_)
      return absl::DataLossError("its last record is missing");
    if (deleted_) return Log{head};
    if (known_.has_value() && known_->terrain == head.terrain) base_ = known_->map;
    if (!base_.has_value()) return absl::DataLossError("its terrain is missing");
    if (!snapshot_.has_value()) {
      log_.start = std::move(base_);
      return std::move(log_);
    }
    if (snapshot_->birth.version != head.born || snapshot_->birth.terrain != head.terrain)
      return absl::DataLossError("its snapshot is of another map");
    KEIRO_ASSIGN_OR_RETURN(start, base_->With(std::move(snapshot_->overlay)));
    log_.birth = snapshot_->birth;
    log_.start = std::move(start);
    return std::move(log_);
  }

 private:
  absl::Status TakeTerrain(Row row) {
    if (row[1].number != Checksum("", row[0].number, row[2].bytes))
      return absl::DataLossError("its terrain has the wrong checksum");
    KEIRO_ASSIGN_OR_RETURN(map, DecodeTerrain(row[2].bytes));
    base_ = std::move(map);
    return absl::OkStatus();
  }

  absl::Status TakeRecord(Row row) {
    const uint64_t version = row[0].number;
    if (row[1].number != Checksum(name_, version, row[2].bytes))
      return absl::DataLossError(absl::StrFormat("version %d has the wrong checksum", version));
    KEIRO_ASSIGN_OR_RETURN(record, DecodeRecord(row[2].bytes));
    const bool follows = std::exchange(last_, version) + 1 == version;
    ++records_;
    deleted_ = std::holds_alternative<DeletionRecord>(record);
    if (auto* snapshot = std::get_if<SnapshotRecord>(&record)) {
      snapshot_ = std::move(*snapshot);
      log_.edits.clear();
    } else if (auto* edit = std::get_if<EditRecord>(&record)) {
      if (!follows) return absl::DataLossError(absl::StrFormat("version %d is missing", version - 1));
      log_.edits.push_back(std::move(*edit));
    }
    return absl::OkStatus();
  }

  const std::string& name_;
  const std::optional<Known>& known_;
  uint64_t last_;
  size_t records_ = 0;
  bool deleted_ = false;
  absl::Status status_;
  std::optional<grid::Map> base_;
  std::optional<SnapshotRecord> snapshot_;
  Log log_;
};

absl::StatusOr<std::unique_ptr<Database>> OpenDatabase(const Location& location,
                                                       Database::Access access) {
  switch (location.kind) {
    case Location::Kind::kFolder:
      return access == kRead ? OpenFile(DatabaseIn(location.address)) : OpenFolder(location.address);
    case Location::Kind::kPostgres:
      return OpenPostgres(location.address, access);
    case Location::Kind::kMemory:
      break;
  }
  return absl::InvalidArgumentError("with `--store memory` nothing is stored");
}

}  // namespace

uint64_t FirstVersionAfter(uint64_t last) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::max<uint64_t>(now / std::chrono::microseconds(1), last + 1);
}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const Location& location,
                                                   Database::Access access, Observer on_failure) {
  KEIRO_ASSIGN_OR_RETURN(database, OpenDatabase(location, access));
  return Open(std::move(database), std::move(on_failure));
}

absl::StatusOr<std::unique_ptr<Store>> Store::Open(std::unique_ptr<Database> database,
                                                   Observer on_failure) {
  int64_t format = 0;
  const Statement select = {
      "SELECT version FROM keiro_format", {}, [&](Row row) { format = row[0].number; }};
  KEIRO_RETURN_IF_ERROR(database->Run(kRead, {&select, 1}));
  if (format < 1) return Damaged(database->name(), "it has no format version");
  if (format > kFormatVersion) {
    return absl::FailedPreconditionError(
        absl::StrFormat("%s is in format %d, and this release reads up to %d; use a later one",
                        database->name(), format, kFormatVersion));
  }
  return std::unique_ptr<Store>(new Store(std::move(database), std::move(on_failure)));
}

absl::Status Store::Run(Database::Access access, std::span<const Statement> statements) {
  absl::Status status = database_->Run(access, statements);
  if (!status.ok() && !IsConflict(status) && on_failure_) on_failure_(status);
  return status;
}

absl::Status Store::DamagedMap(const std::string& name, const absl::Status& cause) const {
  return Damaged(database_->name(), absl::StrFormat("in map \"%s\", %s",
                                                    absl::Utf8SafeCEscape(name), cause.message()));
}

absl::StatusOr<std::vector<Head>> Store::ReadHeads(std::span<const std::string> names) {
  std::vector<Head> heads(names.size());
  std::vector<Statement> statements;
  for (size_t i = 0; i < names.size(); ++i) statements.push_back(SelectHead(names[i], heads[i]));
  KEIRO_RETURN_IF_ERROR(Run(kRead, statements));
  return heads;
}

absl::StatusOr<std::map<std::string, Head>> Store::ListHeads(const std::string& after,
                                                             int64_t most) {
  std::map<std::string, Head> heads;
  KEIRO_RETURN_IF_ERROR(Query(
      {"SELECT version, born, terrain, name FROM keiro_maps WHERE name > $1 ORDER BY name LIMIT $2",
       {after, most},
       [&](Row row) { heads.emplace_hint(heads.end(), row[3].bytes, HeadOf(row)); }}));
  return heads;
}

absl::StatusOr<Log> Store::Read(const std::string& name, const std::optional<Known>& known) {
  LogReader reader(name, known);
  KEIRO_RETURN_IF_ERROR(Run(kRead, reader.Statements()));
  absl::StatusOr<Log> log = std::move(reader).Finish();
  return log.ok() ? std::move(log) : DamagedMap(name, log.status());
}

absl::StatusOr<grid::Map> Store::Replay(const std::string& name, const Log& log) const {
  absl::StatusOr<grid::Map> map = log.start->Replay(log.edits);
  return map.ok() ? std::move(map) : DamagedMap(name, map.status());
}

absl::StatusOr<std::optional<Receipt>> Store::FindReceipt(const std::string& name,
                                                          const std::string& id) {
  std::optional<Receipt> receipt;
  KEIRO_RETURN_IF_ERROR(
      Query({"SELECT fingerprint, version FROM keiro_receipts WHERE id = $1 AND name = $2",
             {id, name},
             [&](Row row) {
               receipt = {static_cast<uint64_t>(row[0].number),
                          static_cast<uint64_t>(row[1].number)};
             }}));
  return receipt;
}

absl::Status Store::Commit(std::vector<const Write*> writes) {
  // Every server locks names in the same order.
  std::ranges::stable_sort(writes, {}, &Write::name);
  std::vector<Statement> statements;
  size_t head_update = 0;
  const Write* last = nullptr;
  for (const Write* write : writes) {
    if (write->birth.has_value()) {
      AddBirth(*write, statements);
    } else if (last != nullptr && !last->birth.has_value() && last->name == write->name &&
               last->version == write->follows) {
      statements[head_update].values.back() = write->version;  // A run of edits moves it once.
    } else {
      head_update = statements.size();
      statements.push_back(
          {"UPDATE keiro_maps SET version = CASE WHEN version = $2 THEN $3 END WHERE name = $1",
           {write->name, write->follows, write->version}});
    }
    statements.push_back({"INSERT INTO keiro_records VALUES ($1, $2, $3, $4)",
                          {write->name, write->version,
                           Checksum(write->name, write->version, write->record), write->record}});
    if (const Request& request = write->request; !request.id.empty()) {
      statements.push_back({"INSERT INTO keiro_receipts VALUES ($1, $2, $3, $4, keiro_now())",
                            {request.id, write->name, request.fingerprint, write->version}});
    }
    last = write;
  }
  return Run(kWrite, statements);
}

absl::Status Store::Compact(const std::string& name, uint64_t version,
                            const std::string& snapshot) {
  return Run(kWrite,
             std::array<Statement, 2>{
                 DropRecordsBefore(name, version),
                 {"UPDATE keiro_records SET checksum = $3, body = $4 WHERE name = $1 AND version = $2",
                  {name, version, Checksum(name, version, snapshot), snapshot}}});
}

absl::Status Store::Renew(std::span<const std::string> names) {
  std::vector<Statement> statements;
  for (const std::string& name : names) {
    statements.push_back(
        {"UPDATE keiro_maps SET expires = keiro_now() + lease WHERE name = $1 AND lease > 0",
         {name}});
  }
  return statements.empty() ? absl::OkStatus() : Run(kWrite, statements);
}

absl::StatusOr<std::vector<std::string>> Store::FindLapsed(std::chrono::milliseconds longest,
                                                           std::chrono::milliseconds ago) {
  std::vector<std::string> names;
  KEIRO_RETURN_IF_ERROR(Query(
      {"SELECT name FROM keiro_maps WHERE expires < keiro_now() - $2 AND lease BETWEEN 1 AND $1",
       {longest.count(), ago.count()},
       [&](Row row) { names.emplace_back(row[0].bytes); }}));
  return names;
}

absl::Status Store::Tidy() {
#define KEIRO_OLD_RECEIPTS                           \
  "FROM keiro_receipts WHERE made < keiro_now() - $1 " \
  "AND made < (SELECT min(made) FROM keiro_receipts) + 3000"
#define KEIRO_OLD_DELETIONS "FROM keiro_maps WHERE expires < keiro_now() AND born = 0"
#define KEIRO_SPARE_TERRAINS \
  "FROM keiro_terrains WHERE NOT EXISTS (SELECT 1 FROM keiro_maps WHERE terrain = id)"
  // It looks first, so that an idle server leaves its disk alone.
  bool untidy = false;
  KEIRO_RETURN_IF_ERROR(Query({"SELECT 1 " KEIRO_OLD_RECEIPTS " UNION ALL SELECT 1 " KEIRO_OLD_DELETIONS
                               " UNION ALL SELECT 1 " KEIRO_SPARE_TERRAINS " LIMIT 1",
                               {kReceiptMillis},
                               [&](Row /*row*/) { untidy = true; }}));
  if (!untidy) return absl::OkStatus();
  return Run(kWrite, std::array<Statement, 3>{{{"DELETE " KEIRO_OLD_RECEIPTS, {kReceiptMillis}},
                                               {"DELETE " KEIRO_OLD_DELETIONS},
                                               {"DELETE " KEIRO_SPARE_TERRAINS}}});
#undef KEIRO_OLD_RECEIPTS
#undef KEIRO_OLD_DELETIONS
#undef KEIRO_SPARE_TERRAINS
}

}  // namespace keiro::store
