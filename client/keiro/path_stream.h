#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "keiro/cell.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro {

class Connection;

// Queries on one map, answered in the order sent, each on the map's latest version.
//
// One thread may Send while another Receives. Send waits once many answers are unread, so a single
// thread should keep no more than a few hundred queries ahead. A stream may outlive its Client,
// and ends when it is destroyed. It is never retried: after an error, open another.
class PathStream {
 public:
  PathStream(PathStream&& other) noexcept;
  PathStream& operator=(PathStream&& other) noexcept;
  ~PathStream();

  // Sends a query, whose answer will carry `id`. False if the stream has ended: Receive says why.
  bool Send(uint64_t id, Cell start, Cell goal, const v1::PathOptions& options = {});
  bool SendToAny(uint64_t id, Cell start, const Goals& goals, const v1::PathOptions& options = {});

  // Waits for the next answer. After an error the stream has ended, and every call returns it.
  absl::StatusOr<v1::StreamPathsResponse> Receive();

 private:
  friend class Client;
  struct Call;

  PathStream(std::shared_ptr<const Connection> connection, std::string map,
             absl::Duration lifetime);

  std::unique_ptr<Call> call_;
};

}  // namespace keiro
