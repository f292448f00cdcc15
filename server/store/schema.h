// The tables, in the SQL that SQLite and PostgreSQL share. With records.proto they are the storage
// format. A change to either that an older server would misread needs a new version, a migration,
// and a fixture beside the others in tests/server/store.

#pragma once

#include <cstdint>

namespace keiro::store {

inline constexpr int64_t kFormatVersion = 1;

// A name's records are a snapshot and the edits since, or a deletion. Its row in `keiro_maps` names
// the last of them. A write that does not follow that one sets `version` to NULL, and so fails.
// `expires` is when a lease runs out, or when a deletion may be forgotten. For `stamp`, see
// StampAfter.
inline constexpr const char* kSchema = R"(
CREATE TABLE keiro_format (version BIGINT NOT NULL);
INSERT INTO keiro_format VALUES (1);
CREATE TABLE keiro_terrains (id BIGINT PRIMARY KEY, checksum BIGINT NOT NULL, body BYTEA NOT NULL);
CREATE TABLE keiro_maps (
  name BYTEA PRIMARY KEY,
  version BIGINT NOT NULL,
  born BIGINT NOT NULL,
  terrain BIGINT REFERENCES keiro_terrains,
  lease BIGINT NOT NULL,
  expires BIGINT,
  stamp BIGINT NOT NULL);
CREATE INDEX keiro_maps_by_terrain ON keiro_maps (terrain);
CREATE INDEX keiro_maps_by_expiry ON keiro_maps (expires);
CREATE TABLE keiro_records (
  name BYTEA NOT NULL REFERENCES keiro_maps ON DELETE CASCADE,
  version BIGINT NOT NULL,
  checksum BIGINT NOT NULL,
  body BYTEA NOT NULL,
  PRIMARY KEY (name, version));
CREATE TABLE keiro_receipts (
  id BYTEA NOT NULL,
  name BYTEA NOT NULL,
  fingerprint BIGINT NOT NULL,
  version BIGINT NOT NULL,
  made BIGINT NOT NULL,
  PRIMARY KEY (id, name));
CREATE INDEX keiro_receipts_by_time ON keiro_receipts (made);
)";

}  // namespace keiro::store
