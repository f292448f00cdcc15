// Keiro's C++ client.
//
//   keiro::Client client;
//   auto answer = client.FindPath("town", {1, 1}, {7, 3});
//   if (!answer.ok()) return answer.status();
//   for (keiro::Cell cell : keiro::Waypoints(answer->path())) WalkTo(cell.x, cell.y);
//
// Debian builds Abseil with deadlock detection, which puts a global lock behind gRPC's locks and
// can abort the process. The setting is the whole program's, so the library leaves it to you: begin
// main() with `absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore)`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "keiro/cell.h"
#include "keiro/change.h"
#include "keiro/path_stream.h"
#include "keiro/session_group.h"
#include "keiro/tick_queue.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro {

inline constexpr const char* kDefaultAddress = "127.0.0.1:7410";

// The terrain of a whole map.
struct Terrain {
  uint32_t width = 0;
  uint32_t height = 0;
  std::string cells;  // One byte a cell, row after row from the top.
};

struct CreateOptions {
  v1::Profile profile = {};  // It must know every terrain on the map.
  bool replace = false;      // Replaces a map that was created with other terrain or profile.
};

// Every cell of a map, at one version.
struct MapCells {
  v1::Map map;
  std::string cells;          // The terrain: one byte a cell, row after row from the top.
  std::vector<bool> covered;  // For each cell, whether an obstacle stands on it.
};

struct Query {
  Cell start;
  Cell goal;
};

// A connection to one server. Thread-safe, and cheap to copy: copies share the connection.
//
// Every call waits for its answer. An error has the server's gRPC code and message, or is
// UNAVAILABLE or DEADLINE_EXCEEDED and names the address. "No path" is an answer, not an error.
class Client {
 public:
  // `address` is HOST:PORT or unix:PATH. Connects at the first call, and again after a failure.
  // `timeout` bounds each call, or each page of a paged one.
  explicit Client(std::string address = kDefaultAddress, absl::Duration timeout = absl::Minutes(1));

  const std::string& address() const;

  // Whether the server is ready for calls.
  absl::StatusOr<bool> IsServing() const;

  // Creates a map, sending it in pages if it is large. A map that was already created with this
  // terrain and profile is left `unchanged`, edits included. For an unknown terrain, see ErrorCell.
  absl::StatusOr<v1::CreateMapResponse> CreateMap(const std::string& name, const Terrain& terrain,
                                                  const CreateOptions& options = {}) const;
  // The same, from rows of one character a cell.
  absl::StatusOr<v1::CreateMapResponse> CreateMap(const std::string& name,
                                                  const std::vector<std::string>& rows,
                                                  const CreateOptions& options = {}) const;

  // Every map, in order of name.
  absl::StatusOr<std::vector<v1::Map>> ListMaps() const;

  absl::StatusOr<v1::Map> GetMap(const std::string& name) const;

  // These read every page at one version, whatever edits land meanwhile. `version` is 0 for the
  // latest, or one that either of them returned in the last minute; otherwise they are ABORTED.
  absl::StatusOr<MapCells> ReadCells(const std::string& name, uint64_t version = 0) const;
  absl::StatusOr<v1::ListObstaclesResponse> ListObstacles(const std::string& name,
                                                          uint64_t version = 0) const;

  // Applies all of `changes` in order, or none, and returns the map at its new version. ABORTED if
  // `if_version` is given and the map is at another.
  absl::StatusOr<v1::Map> EditMap(const std::string& name, absl::Span<const v1::Change> changes,
                                  std::optional<uint64_t> if_version = std::nullopt) const;

  absl::Status DeleteMap(const std::string& name) const;

  // Waits until the indexes have caught up with every edit so far. Answers are exact without them.
  absl::StatusOr<v1::Map> WaitForIndexes(const std::string& name,
                                         absl::Duration timeout = absl::InfiniteDuration()) const;

  absl::StatusOr<v1::FindPathResponse> FindPath(const std::string& map, Cell start, Cell goal,
                                                const v1::PathOptions& options = {}) const;

  // Answers up to 65,536 queries on floor 0, in order and on one version. A call costs far more
  // than a search, so ask for a whole tick's paths at once.
  absl::StatusOr<v1::FindPathsResponse> FindPaths(const std::string& map,
                                                  absl::Span<const Query> queries,
                                                  const v1::PathOptions& options = {}) const;

  // Opens a stream of queries. If it cannot be opened, its first Receive says why. After
  // `lifetime` it ends with DEADLINE_EXCEEDED.
  PathStream StreamPaths(const std::string& map,
                         absl::Duration lifetime = absl::InfiniteDuration()) const;

  // Opens an empty group of sessions.
  absl::StatusOr<SessionGroup> OpenGroup(const std::string& map,
                                         const GroupOptions& options = {}) const;

  // A handle on the group with this id. It makes no call, so the group may be gone.
  absl::StatusOr<SessionGroup> AttachGroup(const std::string& id) const;

 private:
  std::shared_ptr<const Connection> connection_;
};

// The cell that an error is about, if the server named one: for CreateMap, the first cell whose
// terrain the profile does not know.
std::optional<Cell> ErrorCell(const absl::Status& error);

}  // namespace keiro
