#include "server/store/store.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/store/log_reader.h"
#include "server/store/postgres.h"
#include "server/store/schema.h"
#include "server/store/sqlite.h"

namespace keiro::store {
namespace {

using enum Database::Access;

constexpr int64_t kReceiptMillis = kReceiptLife / std::chrono::milliseconds(1);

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
  if (write.only_if_lapsed) {
    statements.push_back(
        {"UPDATE keiro_maps SET version = CASE WHEN expires < keiro_now() THEN version END "
         "WHERE name = $1",
         {write.name}});
  }
  const int64_t lease = birth.lease.value_or(std::chrono::milliseconds()).count();
  statements.push_back(
      {"INSERT INTO keiro_maps VALUES ($1, $3, $4, NULLIF($5, 0), $6, keiro_now() + NULLIF($7, 0), "
       "0) "
       "ON CONFLICT (name) DO UPDATE SET version = CASE WHEN keiro_maps.version = $2 THEN $3 END, "
       "born = $4, terrain = excluded.terrain, lease = $6, expires = excluded.expires, "
       "stamp = 0",
       {write.name, write.follows, write.version, birth.version, birth.terrain, lease,
        birth.version == 0 ? kReceiptMillis : lease}});
  statements.push_back(DropRecordsBefore(write.name, write.version));
}

absl::StatusOr<std::unique_ptr<Database>> OpenDatabase(const Location& location,
                                                       Database::Access access) {
  switch (location.kind) {
    case Location::Kind::kFolder:
      return access == kRead ? ReadFolder(location.address) : OpenFolder(location.address);
    case Location::Kind::kPostgres:
      return OpenPostgres(location.address, access);
    case Location::Kind::kMemory:
      break;
  }
  return absl::InvalidArgumentError("with `--store memory` nothing is stored");
}

}  // namespace

uint64_t Fingerprint(std::initializer_list<std::string_view> parts) {
  uLong crc = 0;
  for (const std::string_view part : parts) {
    // Given null, zlib would start again.
    if (!part.empty()) crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return crc;
}

uint64_t StampAfter(uint64_t stamp, std::string_view edit_record) {
  return Fingerprint({absl::StrCat(stamp, ":"), edit_record});
}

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

absl::StatusOr<std::vector<Head>> Store::ReadHeads(std::span<const std::string> names) {
  std::vector<Head> heads(names.size());
  std::vector<Statement> statements;
  statements.reserve(names.size());
  for (size_t i = 0; i < names.size(); ++i) statements.push_back(SelectHead(names[i], heads[i]));
  KEIRO_RETURN_IF_ERROR(Run(kRead, statements));
  return heads;
}

absl::StatusOr<std::map<std::string, Head>> Store::ListHeads(const std::string& after,
                                                             int64_t most) {
  std::map<std::string, Head> heads;
  KEIRO_RETURN_IF_ERROR(
      Query({"SELECT version, born, terrain, stamp, name FROM keiro_maps "
             "WHERE name > $1 ORDER BY name LIMIT $2",
             {after, most},
             [&](Row row) { heads.emplace_hint(heads.end(), row[4].bytes, HeadOf(row)); }}));
  return heads;
}

absl::StatusOr<Replay> Store::Read(const std::string& name, const std::optional<Known>& known) {
  LogReader reader(name, known);
  KEIRO_RETURN_IF_ERROR(Run(kRead, reader.Statements()));
  absl::StatusOr<Replay> replay = std::move(reader).Finish();
  if (replay.ok()) return replay;
  absl::Status damage = Damaged(
      database_->name(),
      absl::StrFormat("in map \"%s\", %s", absl::Utf8SafeCEscape(name), replay.status().message()));
  if (on_failure_) on_failure_(damage);
  return damage;
}

absl::StatusOr<std::optional<Receipt>> Store::FindReceipt(const std::string& name,
                                                          const std::string& id) {
  std::optional<Receipt> receipt;
  KEIRO_RETURN_IF_ERROR(Query(
      {"SELECT fingerprint, version FROM keiro_receipts WHERE id = $1 AND name = $2",
       {id, name},
       [&](Row row) {
         receipt = {static_cast<uint64_t>(row[0].number), static_cast<uint64_t>(row[1].number)};
       }}));
  return receipt;
}

absl::Status Store::Commit(std::vector<const Write*> writes) {
  // Every server locks names in the same order.
  std::ranges::stable_sort(writes, {}, &Write::name);
  std::vector<Statement> statements;
  size_t head_update = 0;
  const Write* last = nullptr;
  uint64_t stamp = 0;  // Of the last edit.
  for (const Write* write : writes) {
    if (write->birth.has_value()) {
      AddBirth(*write, statements);
    } else {
      // A run of edits moves the head once.
      if (last == nullptr || last->birth.has_value() || last->name != write->name ||
          last->version != write->follows || stamp != write->follows_stamp) {
        head_update = statements.size();
        statements.push_back(
            {"UPDATE keiro_maps SET stamp = $5, "
             "version = CASE WHEN version = $2 AND stamp = $3 THEN $4 END "
             "WHERE name = $1",
             {write->name, write->follows, write->follows_stamp, stamp, stamp}});
      }
      stamp = StampAfter(write->follows_stamp, write->record);
      statements[head_update].values[3] = write->version;
      statements[head_update].values[4] = stamp;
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
  return Run(
      kWrite,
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

absl::StatusOr<std::map<std::string, uint64_t>> Store::FindLapsed(std::chrono::milliseconds longest,
                                                                  std::chrono::milliseconds ago) {
  std::map<std::string, uint64_t> births;
  KEIRO_RETURN_IF_ERROR(
      Query({"SELECT name, born FROM keiro_maps "
             "WHERE expires < keiro_now() - $2 AND lease BETWEEN 1 AND $1 LIMIT 100",
             {longest.count(), ago.count()},
             [&](Row row) { births.emplace(row[0].bytes, row[1].number); }}));
  return births;
}

absl::Status Store::Tidy() {
  // It looks first, so that an idle server leaves its disk alone.
  bool untidy = false;
  KEIRO_RETURN_IF_ERROR(
      Query({"SELECT 1 FROM keiro_receipts WHERE made < keiro_now() - $1 "
             "UNION ALL SELECT 1 FROM keiro_maps WHERE expires < keiro_now() AND born = 0 "
             "UNION ALL SELECT 1 FROM keiro_terrains "
             "WHERE NOT EXISTS (SELECT 1 FROM keiro_maps WHERE terrain = id) LIMIT 1",
             {kReceiptMillis},
             [&](Row /*row*/) { untidy = true; }}));
  if (!untidy) return absl::OkStatus();
  // Receipts go two seconds' worth at a time, so that no edit waits long.
  return Run(kWrite, std::array<Statement, 3>{{
                         {"DELETE FROM keiro_receipts WHERE made < keiro_now() - $1 "
                          "AND made < (SELECT min(made) FROM keiro_receipts) + 2000",
                          {kReceiptMillis}},
                         {"DELETE FROM keiro_maps WHERE expires < keiro_now() AND born = 0"},
                         {"DELETE FROM keiro_terrains "
                          "WHERE NOT EXISTS (SELECT 1 FROM keiro_maps WHERE terrain = id)"},
                     }});
}

}  // namespace keiro::store
