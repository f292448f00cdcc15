#include "server/store/log_reader.h"

#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"

namespace keiro::store {

int64_t Checksum(std::string_view name, uint64_t number, std::string_view body) {
  return static_cast<int64_t>(Fingerprint({name, absl::StrCat("@", number), body}));
}

Head HeadOf(Row row) {
  return {static_cast<uint64_t>(row[0].number), static_cast<uint64_t>(row[1].number), row[2].number,
          static_cast<uint64_t>(row[3].number)};
}

Statement SelectHead(const std::string& name, Head& head) {
  return {"SELECT version, born, terrain, stamp FROM keiro_maps WHERE name = $1",
          {name},
          [&head](Row row) { head = HeadOf(row); }};
}

std::array<Statement, 3> LogReader::Statements() {
  return {SelectHead(name_, head_),
          {"SELECT id, checksum, body FROM keiro_terrains "
           "WHERE id = (SELECT terrain FROM keiro_maps WHERE name = $1) AND id <> $2",
           {name_, known_.has_value() ? known_->terrain : int64_t{0}},
           [this](Row row) { status_.Update(TakeTerrain(row)); }},
          {"SELECT version, checksum, body FROM keiro_records "
           "WHERE name = $1 AND version > $2 ORDER BY version",
           {name_, last_},
           [this](Row row) { status_.Update(TakeRecord(row)); }}};
}

absl::StatusOr<Replay> LogReader::Finish() && {
  KEIRO_RETURN_IF_ERROR(status_);
  Replay replay = {head_};
  if (head_.version < head_.born) return absl::DataLossError("its head is older than its birth");
  if (records_ == 0 && head_.version <= last_) return replay;
  if (head_.version != last_ || head_.exists() == deleted_)
    return absl::DataLossError("its last record is missing");
  if (deleted_) return replay;
  if (known_.has_value() && known_->terrain == head_.terrain) base_ = known_->map;
  if (!base_.has_value()) return absl::DataLossError("its terrain is missing");
  if (snapshot_.has_value()) {
    if (snapshot_->birth.version != head_.born || snapshot_->birth.terrain != head_.terrain)
      return absl::DataLossError("its snapshot is of another map");
    KEIRO_ASSIGN_OR_RETURN(start, base_->With(std::move(snapshot_->overlay)));
    base_ = std::move(start);
    replay.birth = snapshot_->birth;
  } else if (stamp_ != head_.stamp) {
    return replay;  // The edits follow another version of that number.
  }
  KEIRO_ASSIGN_OR_RETURN(map, base_->Replay(edits_));
  replay.map = std::move(map);
  for (const EditRecord& edit : edits_) replay.changes += edit.size();
  return replay;
}

absl::Status LogReader::TakeTerrain(Row row) {
  if (row[1].number != Checksum("", row[0].number, row[2].bytes))
    return absl::DataLossError("its terrain has the wrong checksum");
  KEIRO_ASSIGN_OR_RETURN(map, DecodeTerrain(row[2].bytes));
  base_ = std::move(map);
  return absl::OkStatus();
}

absl::Status LogReader::TakeRecord(Row row) {
  const uint64_t version = row[0].number;
  if (row[1].number != Checksum(name_, version, row[2].bytes))
    return absl::DataLossError(absl::StrFormat("version %d has the wrong checksum", version));
  KEIRO_ASSIGN_OR_RETURN(record, DecodeRecord(row[2].bytes));
  const bool follows = std::exchange(last_, version) + 1 == version;
  ++records_;
  deleted_ = std::holds_alternative<DeletionRecord>(record);
  if (auto* snapshot = std::get_if<SnapshotRecord>(&record)) {
    snapshot_ = std::move(*snapshot);
    edits_.clear();
  } else if (auto* edit = std::get_if<EditRecord>(&record)) {
    if (!follows) return absl::DataLossError(absl::StrFormat("version %d is missing", version - 1));
    stamp_ = StampAfter(stamp_, row[2].bytes);
    edits_.push_back(std::move(*edit));
  }
  return absl::OkStatus();
}

}  // namespace keiro::store
