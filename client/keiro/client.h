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

#include <cstddef>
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
#include "keiro/client_options.h"
#include "keiro/flow_field.h"
#include "keiro/frame.h"
#include "keiro/itinerary.h"
#include "keiro/path_stream.h"
#include "keiro/query.h"
#include "keiro/request_id.h"
#include "keiro/session_group.h"
#include "keiro/tick_queue.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/path_service.pb.h"
#include "keiro/v1/survey_service.pb.h"

namespace keiro {

inline constexpr const char* kDefaultAddress = "127.0.0.1:7410";

// The terrain of a whole map.
struct Terrain {
  uint32_t width = 0;
  uint32_t height = 0;
  std::string cells;  // One byte a cell, row after row from the top and floor after floor.
  uint32_t depth = 1;
};

struct CreateOptions {
  v1::Profile profile = {};  // It must know every terrain on the map.
  bool replace = false;  // Replaces a map that was created with other terrain, profile or frame.
  // Where its cells lie in the game's world. See MakeFrame.
  std::optional<v1::Frame> frame = std::nullopt;
  // With `replace`: carries over obstacles, blocked cells, links and named profiles.
  bool keep_obstacles = false;
  // For one match: a single server does not store it, so its edits wait for no disk.
  bool ephemeral = false;
  std::string request_id = {};  // As in EditOptions.
};

struct ForkOptions {
  // It is deleted after this long with no query, edit, tick or renewal. 0 for never.
  uint32_t lease_seconds = 0;
  bool ephemeral = false;       // As in CreateOptions. The forks of an ephemeral map always are.
  std::string request_id = {};  // As in EditOptions.
};

struct DeleteOptions {
  std::string request_id = {};  // As in EditOptions.
};

// Every cell of a map, at one version.
struct MapCells {
  v1::Map map;
  std::string cells;          // The terrain, as in Terrain.
  std::vector<bool> covered;  // For each cell, whether an obstacle stands on it.
};

struct EditOptions {
  // The edit is ABORTED if the map is at another version.
  std::optional<uint64_t> if_version = std::nullopt;
  // It is refused if it would leave one of these with no path. See ErrorCutOff.
  std::vector<v1::Connection> keep_connected = {};
  // A request applies once, however often it is sent under one id within ten minutes. Empty for a
  // new id, which serves the library's own retries. See NewRequestId.
  std::string request_id = {};
};

// The unit that asks a question, and when.
struct SurveyOptions {
  v1::Profile profile = {};  // Names one of the map's, and overrides parts of it.
  uint64_t version = 0;      // 0 for the latest, or a recent one.
};

// As in FindFlowFieldRequest.
struct FlowOptions {
  v1::Profile profile = {};
  uint64_t version = 0;
  v1::Terms terms = {};
  bool costs = false;  // Five times the size, for FlowField::Cost.
};

// A connection to one server. Thread-safe, and cheap to copy: copies share the connection.
//
// Every call waits for its answer. An error has the server's gRPC code and message, or is
// UNAVAILABLE, DEADLINE_EXCEEDED or UNAUTHENTICATED and names the address. "No path" is an answer,
// not an error.
//
// A call that was shed or cut off, or found the server away, is sent again for a while and applies
// once. Only at an address where nothing has ever answered does it fail at once.
//
// A list of queries or cells may be of any length. One that is over the server's limit is sent in
// parts, all on the version that answered the first: ABORTED if edits push that one out meanwhile.
class Client {
 public:
  // `address` is HOST:PORT or unix:PATH. Connects at the first call, and again after a failure.
  explicit Client(std::string address = kDefaultAddress, ClientOptions options = {});
  // The same, with ClientOptions::timeout alone.
  Client(std::string address, absl::Duration timeout);

  const std::string& address() const;
  const ClientOptions& options() const;

  // Whether the server is ready for calls just now: this one is never retried.
  absl::StatusOr<bool> IsServing() const;

  // Creates a map, sending it in pages if it is large. A map that was already created with this
  // content is left `unchanged`, edits included. For an unknown terrain, see ErrorCell.
  absl::StatusOr<v1::CreateMapResponse> CreateMap(const std::string& name, const Terrain& terrain,
                                                  const CreateOptions& options = {}) const;
  // The same, from rows of one character a cell.
  absl::StatusOr<v1::CreateMapResponse> CreateMap(const std::string& name,
                                                  const std::vector<std::string>& rows,
                                                  const CreateOptions& options = {}) const;
  // The same, from the rows of each floor, lowest first.
  absl::StatusOr<v1::CreateMapResponse> CreateFloors(
      const std::string& name, const std::vector<std::vector<std::string>>& floors,
      const CreateOptions& options = {}) const;

  // Makes a map that begins as `name` is now, and shares its memory until they differ.
  absl::StatusOr<v1::ForkMapResponse> ForkMap(const std::string& name, const std::string& new_name,
                                              const ForkOptions& options) const;
  absl::StatusOr<v1::Map> ForkMap(const std::string& name, const std::string& new_name,
                                  uint32_t lease_seconds = 0) const;
  absl::StatusOr<v1::Map> RenewLease(const std::string& name) const;

  // Every map, in order of name.
  absl::StatusOr<std::vector<v1::Map>> ListMaps() const;

  absl::StatusOr<v1::Map> GetMap(const std::string& name) const;

  // These read every page at one version, whatever edits land meanwhile. `version` is 0 for the
  // latest, or one that any of them returned in the last minute; otherwise they are ABORTED.
  absl::StatusOr<MapCells> ReadCells(const std::string& name, uint64_t version = 0) const;
  absl::StatusOr<v1::ListObstaclesResponse> ListObstacles(const std::string& name,
                                                          uint64_t version = 0) const;
  absl::StatusOr<v1::ListLinksResponse> ListLinks(const std::string& name,
                                                  uint64_t version = 0) const;

  // Applies all of `changes` in order, or none, and returns the map at its new version.
  absl::StatusOr<v1::Map> EditMap(const std::string& name, absl::Span<const v1::Change> changes,
                                  const EditOptions& options) const;
  absl::StatusOr<v1::Map> EditMap(const std::string& name, absl::Span<const v1::Change> changes,
                                  std::optional<uint64_t> if_version = std::nullopt) const;
  // The same, and says whether it was `repeated`: applied already under its request id.
  absl::StatusOr<v1::EditMapResponse> ApplyEdit(const std::string& name,
                                                absl::Span<const v1::Change> changes,
                                                const EditOptions& options = {}) const;

  // Finds the paths of `connections` as if `changes` had been applied, and changes nothing.
  absl::StatusOr<v1::TryEditResponse> TryEdit(const std::string& name,
                                              absl::Span<const v1::Change> changes,
                                              absl::Span<const v1::Connection> connections,
                                              v1::Detail detail = v1::DETAIL_WAYPOINTS) const;
  // The same for up to 4,096 from Try, on any maps, in one call. Each has its own answer or error.
  absl::StatusOr<std::vector<absl::StatusOr<v1::TryEditResponse>>> TryEdits(
      std::vector<v1::TryEditRequest> tries) const;

  absl::StatusOr<v1::DeleteMapResponse> DeleteMap(const std::string& name,
                                                  const DeleteOptions& options) const;
  absl::Status DeleteMap(const std::string& name) const;

  // Waits until the indexes of `profile` have caught up with every edit so far. Answers are exact
  // without them.
  absl::StatusOr<v1::Map> WaitForIndexes(const std::string& name,
                                         absl::Duration timeout = absl::InfiniteDuration(),
                                         const v1::Profile& profile = {}) const;

  absl::StatusOr<v1::FindPathResponse> FindPath(const std::string& map, Cell start, Cell goal,
                                                const v1::PathOptions& options = {}) const;
  // The same, to the cheapest of several goals.
  absl::StatusOr<v1::FindPathResponse> FindPathToAny(const std::string& map, Cell start,
                                                     const Goals& goals,
                                                     const v1::PathOptions& options = {}) const;

  // Answers queries in order and on one version. A call costs far more than a search, so ask for a
  // whole tick's paths at once.
  absl::StatusOr<v1::FindPathsResponse> FindPaths(const std::string& map,
                                                  absl::Span<const Query> queries,
                                                  const v1::PathOptions& options = {}) const;
  // The same, from each start to whichever goal is cheapest for it.
  absl::StatusOr<v1::FindPathsResponse> FindPathsToAny(const std::string& map,
                                                       absl::Span<const Cell> starts,
                                                       absl::Span<const Cell> goals,
                                                       const v1::PathOptions& options = {}) const;
  // The same, for queries from FullQuery.
  absl::StatusOr<v1::FindPathsResponse> FindPathsInFull(const std::string& map,
                                                        absl::Span<const v1::Query> queries,
                                                        const v1::PathOptions& options = {}) const;

  // FindPath and FindPaths in the game's own world, by the map's frame. Read the paths with Points.
  absl::StatusOr<v1::FindPathResponse> FindWorldPath(const std::string& map, Point start,
                                                     Point goal,
                                                     const v1::PathOptions& options = {}) const;
  absl::StatusOr<v1::FindPathsResponse> FindWorldPaths(const std::string& map,
                                                       absl::Span<const WorldQuery> queries,
                                                       const v1::PathOptions& options = {}) const;

  // Opens a stream of queries. If it cannot be opened, its first Receive says why. After
  // `lifetime` it ends with DEADLINE_EXCEEDED.
  PathStream StreamPaths(const std::string& map,
                         absl::Duration lifetime = absl::InfiniteDuration()) const;

  // For each pair, the status that FindPath would give.
  absl::StatusOr<v1::CheckReachableResponse> CheckReachable(
      const std::string& map, absl::Span<const Query> pairs,
      const SurveyOptions& options = {}) const;

  // For each pair, whether the segment between their centres touches no blocked cell.
  absl::StatusOr<v1::CheckSightResponse> CheckSight(const std::string& map,
                                                    absl::Span<const Query> pairs,
                                                    const SurveyOptions& options = {}) const;

  // For each cell, the nearest position where the unit can stand. None if there is no such place.
  absl::StatusOr<v1::FindNearestResponse> FindNearest(const std::string& map,
                                                      absl::Span<const Cell> cells,
                                                      const SurveyOptions& options = {},
                                                      absl::Span<const Rectangle> avoid = {}) const;

  // `costs(i * goals.size() + j)` is the cost from `starts[i]` to `goals[j]`, or -1 with no path.
  absl::StatusOr<v1::FindCostsResponse> FindCosts(const std::string& map,
                                                  absl::Span<const Cell> starts,
                                                  absl::Span<const Cell> goals,
                                                  const SurveyOptions& options = {},
                                                  absl::Span<const Rectangle> avoid = {}) const;

  // Every position that a unit at `start` can reach for at most `max_cost`, and what each costs.
  absl::StatusOr<v1::FindRangeResponse> FindRange(const std::string& map, Cell start,
                                                  double max_cost,
                                                  const SurveyOptions& options = {},
                                                  absl::Span<const Rectangle> avoid = {}) const;

  // The way from every cell to the cheapest of `goals`, with all of its pages.
  absl::StatusOr<FlowField> FindFlowField(const std::string& map, const Goals& goals,
                                          const FlowOptions& options = {}) const;

  // Opens an empty group of sessions.
  absl::StatusOr<SessionGroup> OpenGroup(const std::string& map,
                                         const GroupOptions& options = {}) const;

  // A handle on the group with this id. It makes no call, so the group may be gone, and it
  // cannot reopen one that is lost.
  absl::StatusOr<SessionGroup> AttachGroup(const std::string& id) const;

  // For the library's other clients, such as MazeClient, which share it.
  const std::shared_ptr<const Connection>& connection() const { return connection_; }

 private:
  std::shared_ptr<const Connection> connection_;
};

// The cell that an error is about, if the server named one: for CreateMap, the first cell whose
// terrain the profile does not know.
std::optional<Cell> ErrorCell(const absl::Status& error);

// If an edit or a tick was refused to keep its connections, the index of the first with no path.
std::optional<size_t> ErrorCutOff(const absl::Status& error);

}  // namespace keiro
