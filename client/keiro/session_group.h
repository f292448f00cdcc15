// Sessions: units' trips, which the server keeps shortest while the map changes and both ends move.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "keiro/group_watch.h"
#include "keiro/tick_builder.h"
#include "keiro/v1/session_service.pb.h"

namespace keiro {

class LiveGroup;

// As in OpenGroupRequest, where 0 means the server's default.
struct GroupOptions {
  v1::Profile profile = {};  // Names one of the map's, and overrides parts of it.
  uint32_t idle_seconds = 0;
  uint32_t max_sessions = 0;
  uint64_t max_bytes = 0;
  uint64_t max_set_bytes = 0;
};

// What to tell of a session's set of shortest paths. Any of the others implies `count`.
struct ReadOptions {
  bool count = false;
  bool cells = false;
  bool choke_points = false;
  uint32_t alternatives = 0;  // Up to this many different paths.
};

// A handle on a group of sessions, from Client::OpenGroup or Client::AttachGroup.
//
// Each copy remembers what its own ticks have reported, so one thread at a time may Tick it; the
// other calls are thread-safe. It may outlive its Client. Destroying it leaves the group open.
//
// When a restart or a failover loses the group, Tick, Read and Watch open another, restore the
// sessions and targets of every tick that succeeded through this handle or its copies, and carry
// on. Revisions go on rising, and every session is reported again. A group that is known to have
// ended in any other way is not reopened. Nor is one from AttachGroup, which has nothing to
// restore.
class SessionGroup {
 public:
  // Whoever knows it can read, change and close the group. It changes when the group is reopened.
  std::string id() const;
  const std::string& map() const;

  // How many times the group has been lost and reopened.
  uint64_t reopenings() const;

  // Applies all of `tick`, or none. Returns the sessions that changed since this handle's last
  // successful Tick, or all of them at its first, so a lost reply loses nothing. Every page is
  // fetched: a session that changes meanwhile is listed again, and its last entry is the newest.
  absl::StatusOr<v1::TickResponse> Tick(const TickBuilder& tick = {});

  absl::StatusOr<v1::ReadSessionResponse> Read(uint64_t session,
                                               const ReadOptions& options = {}) const;

  // Opens a stream of the group's changes. If it cannot be opened, its first Next says why.
  GroupWatch Watch(const WatchOptions& options = {}) const;

  // Closes the group and all of its sessions. Harmless if it is already gone.
  absl::Status Close() const;

 private:
  friend class Client;

  explicit SessionGroup(std::shared_ptr<LiveGroup> group);

  std::shared_ptr<LiveGroup> group_;
  uint64_t revision_ = 0;  // Of the last reply that Tick returned.
};

// Why a group is gone.
enum class GroupEnd {
  kClosed,
  kExpired,
  kMapDeleted,   // Or replaced.
  kProfileGone,  // An edit removed its profile, or made it unusable.
  kLost,         // The server does not know it, and the handle could not reopen it.
};

// Why the group is gone, if that is what `error` is about.
std::optional<GroupEnd> ErrorGroupEnd(const absl::Status& error);

}  // namespace keiro
