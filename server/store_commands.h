// The flags that say where maps are kept, and the commands that back them up and restore them.

#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "server/store/location.h"

namespace keiro {

struct StoreFlags {
  std::string store = "sqlite";
  std::string data_dir = "keiro-data";
  int64_t idle_map_seconds = store::Location().idle_map_life.count();
  std::string backup_file;

  store::Location location() const;
};

void DefineStoreFlags(CLI::App& app, StoreFlags& flags);

// Runs the command that `app` has parsed.
absl::Status RunStoreCommand(const CLI::App& app, const StoreFlags& flags);

}  // namespace keiro
