// Generating, measuring and exploring mazes. maze_service.proto describes each request.
//
//   keiro::v1::GenerateMazeRequest request;
//   request.set_name("crypt");
//   request.mutable_recipe()->set_width(41);
//   auto made = keiro::MazeClient(client).Generate(request);
#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "keiro/client.h"
#include "keiro/v1/maze_service.pb.h"

namespace keiro {

// Leads a game's own unit through a maze that the server never sees. It lives on one server, so
// after a restart its calls are NOT_FOUND. Copies are handles on the same explorer.
class MazeExplorer {
 public:
  // Tells it what the unit sees in its room, and gets the next move.
  absl::StatusOr<v1::StepExplorerResponse> Step(Cell room, absl::Span<const v1::Direction> ways,
                                                bool is_exit = false) const;

  // Without this it expires when it has been idle for long enough.
  absl::Status Close() const;

 private:
  friend class MazeClient;
  MazeExplorer(std::shared_ptr<const Connection> connection, std::string route, std::string id);

  std::shared_ptr<const Connection> connection_;
  std::string route_;  // Keeps its calls on one replica.
  std::string id_;
};

// It shares a Client's connection, deadlines and retries. Thread-safe, and cheap to copy.
class MazeClient {
 public:
  explicit MazeClient(const Client& client) : connection_(client.connection()) {}

  // These two give a request an id if it has none, so that a retry applies once.
  absl::StatusOr<v1::GenerateMazeResponse> Generate(v1::GenerateMazeRequest request) const;
  absl::StatusOr<v1::OrderMazeResponse> Order(v1::OrderMazeRequest request) const;

  absl::StatusOr<v1::MeasureMazeResponse> Measure(const v1::MeasureMazeRequest& request) const;
  absl::StatusOr<v1::SampleMazesResponse> Sample(const v1::SampleMazesRequest& request) const;

  // Gives `watch` each part of the walk as it comes, until that returns false, and returns the
  // last. It has no deadline.
  absl::StatusOr<v1::ExploreMazeResponse> Explore(
      const v1::ExploreMazeRequest& request,
      absl::FunctionRef<bool(const v1::ExploreMazeResponse&)> watch) const;
  absl::StatusOr<v1::ExploreMazeResponse> Explore(const v1::ExploreMazeRequest& request) const;

  absl::StatusOr<MazeExplorer> OpenExplorer(const v1::OpenExplorerRequest& request = {}) const;

 private:
  std::shared_ptr<const Connection> connection_;
};

// Where a step leads, if it crosses `stride` cells.
Cell Stepped(Cell from, v1::Direction direction, int stride = 1);

}  // namespace keiro
