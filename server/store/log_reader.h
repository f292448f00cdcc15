#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "server/store/database.h"
#include "server/store/store.h"

namespace keiro::store {

// Of a body and its place, so that a record in the wrong place is damage too. A terrain has no
// name.
int64_t Checksum(std::string_view name, uint64_t number, std::string_view body);

// Of a row that begins with `version, born, terrain, stamp`.
Head HeadOf(Row row);
Statement SelectHead(const std::string& name, Head& head);

// Checks the rows of one map as they come, and replays them.
class LogReader {
 public:
  LogReader(const std::string& name, const std::optional<Known>& known)
      : name_(name),
        known_(known),
        last_(known.has_value() ? known->version : 0),
        stamp_(known.has_value() ? known->stamp : 0) {}

  // Run these in one transaction, and then finish.
  std::array<Statement, 3> Statements();
  absl::StatusOr<Replay> Finish() &&;

 private:
  absl::Status TakeTerrain(Row row);
  absl::Status TakeRecord(Row row);

  const std::string& name_;
  const std::optional<Known>& known_;
  uint64_t last_;
  uint64_t stamp_;  // Of `last_`, until a snapshot comes.
  size_t records_ = 0;
  bool deleted_ = false;
  absl::Status status_;
  std::optional<grid::Map> base_;
  std::optional<SnapshotRecord> snapshot_;
  std::vector<EditRecord> edits_;  // Since the snapshot, or the known version.
  Head head_;
};

}  // namespace keiro::store
