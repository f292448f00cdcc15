// Maps and edits, to and from the messages of records.proto.

#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/map.h"

namespace keiro::store {

// What is fixed when a map is created or forked.
struct Birth {
  uint64_t version = 0;
  int64_t terrain = 0;  // The id of what it was created with, which its forks share.
  std::optional<std::chrono::milliseconds> lease = std::nullopt;
  bool ephemeral = false;
};

struct SnapshotRecord {
  Birth birth;
  grid::Overlay overlay;
};
using EditRecord = std::vector<grid::Change>;
struct DeletionRecord {};
using Record = std::variant<SnapshotRecord, EditRecord, DeletionRecord>;

std::string EncodeSnapshot(const Birth& birth, const grid::Map& map);
std::string EncodeEdit(std::span<const grid::Change> changes);
std::string EncodeDeletion();
absl::StatusOr<Record> DecodeRecord(std::string_view bytes);

// The map as it was created.
std::string EncodeTerrain(const grid::Map& map);
absl::StatusOr<grid::Map> DecodeTerrain(std::string_view bytes);

}  // namespace keiro::store
