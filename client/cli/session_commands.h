// `keiro session open`, `show`, `move` and `close`
#pragma once

#include <optional>
#include <string>

#include "client/cli/report.h"
#include "client/cli/session_id.h"
#include "keiro/client.h"

namespace keiro::cli {

struct SessionOpenArguments {
  std::string map;
  Query query;
  GroupOptions options;
  bool draw = false;
};

struct SessionShowArguments {
  SessionId id;
  ReadOptions options;
  bool draw = false;
};

struct SessionMoveArguments {
  SessionId id;
  std::optional<Cell> start;
  std::optional<Cell> goal;
  bool draw = false;
};

struct SessionCloseArguments {
  SessionId id;
};

absl::StatusOr<Report> Run(const Client& client, const SessionOpenArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const SessionShowArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const SessionMoveArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const SessionCloseArguments& arguments);

}  // namespace keiro::cli
