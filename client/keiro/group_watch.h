#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "keiro/v1/session_service.pb.h"

namespace keiro {

class LiveGroup;

struct WatchOptions {
  absl::Duration heartbeat = absl::Seconds(5);  // From 10 ms to a minute.
  bool omit_advances = false;                   // As in TickBuilder.
};

// Every session of a group, and then each one that changes. A slow reader gets the latest state,
// not every state between.
//
// It carries on after a broken connection, and after a loss if its handle can reopen the group.
// Then it lists every session again, and as closed any that were closed meanwhile.
//
// It keeps the group from expiring, may outlive its Client, and ends when it is destroyed.
class GroupWatch {
 public:
  GroupWatch(GroupWatch&& other) noexcept;
  GroupWatch& operator=(GroupWatch&& other) noexcept;
  ~GroupWatch();

  // Waits for news, or for a heartbeat, which has none. DEADLINE_EXCEEDED if a heartbeat is late by
  // the client's timeout. After an error the stream has ended, and every call returns it.
  absl::StatusOr<v1::WatchGroupResponse> Next();

  // Ends the stream with CANCELLED. Any thread may call it, even while another waits in Next.
  void Cancel();

 private:
  friend class SessionGroup;
  struct State;

  GroupWatch(std::shared_ptr<LiveGroup> group, const WatchOptions& options);

  std::unique_ptr<State> state_;
};

}  // namespace keiro
