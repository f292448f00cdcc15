// A group of sessions that outlives the server that holds it. Internal to the library.
//
// Servers do not store groups, so one group of the game's is a series of the servers' own: its
// incarnations. A reply counts only if its incarnation is still the latest when it is accepted. So
// the ledger holds every tick that the caller saw succeed, and each incarnation's revisions are
// numbered on from all that the caller has seen.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "keiro/connection.h"
#include "keiro/group_ledger.h"

namespace keiro {

struct Incarnation {
  std::string id;
  uint64_t number = 0;         // How many came before it.
  uint64_t base_revision = 0;  // The caller's revisions are the server's plus this.
  std::stop_source replaced = {};
};

// What the copies of a SessionGroup and their watches share. Thread-safe.
class LiveGroup {
 public:
  // `opening` is the request that opened the group. Without it the group is never reopened.
  LiveGroup(std::shared_ptr<const Connection> connection, std::string id, std::string map,
            std::optional<v1::OpenGroupRequest> opening);

  const Connection& connection() const { return *connection_; }
  const std::string& map() const { return map_; }

  // Never waits for the network.
  std::shared_ptr<const Incarnation> Latest() const;

  // Runs `attempt` on the latest incarnation, and again on the next if that one is lost or
  // replaced. Of the threads that find one lost, one reopens it.
  absl::Status Use(absl::FunctionRef<absl::Status(const Incarnation&)> attempt);

  // These end an attempt that succeeded, and put its reply in the caller's revisions. They fail if
  // `source` has been replaced.
  absl::Status Accept(const Incarnation& source, const v1::TickRequest& tick,
                      v1::TickResponse& reply);
  absl::Status Accept(const Incarnation& source, v1::ReadSessionResponse& reply);
  absl::Status Accept(const Incarnation& source, v1::WatchGroupResponse& reply);

  absl::Status Close();

 private:
  absl::Status Accept(const Incarnation& source, absl::FunctionRef<void()> take);
  uint64_t Renumber(const Incarnation& source, uint64_t revision);  // Needs `mutex_`.
  void NoteEnding(const absl::Status& ending);
  absl::Status Reopen(const Incarnation& lost);
  absl::StatusOr<std::string> OpenAndRestore() const;  // Needs `mutex_`.
  absl::Status CloseOnServer(const std::string& id, std::optional<absl::Duration> timeout) const;

  const std::shared_ptr<const Connection> connection_;
  const std::string map_;
  const std::optional<v1::OpenGroupRequest> opening_;

  std::mutex mutex_;  // Guards the next three, and is held through a reopening.
  GroupLedger ledger_;
  uint64_t highest_revision_ = 0;  // That the caller has seen.
  absl::Status ending_;            // Why it is gone for good, if it is known to be.

  mutable std::mutex latest_mutex_;
  std::shared_ptr<Incarnation> latest_;
};

}  // namespace keiro
