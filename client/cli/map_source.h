// The way from files to a map on the server, which `map load`, `map sync` and `load` share.
#pragma once

#include <string>
#include <vector>

#include "client/cli/command_line.h"
#include "client/formats/import.h"
#include "keiro/client.h"

namespace keiro::cli {

struct MapSource {
  std::string name;
  std::vector<std::string> files;  // One a floor.
  formats::ImportOptions import = {};
  CreateOptions options = {};
};

// NAME and FILE...
void AddSourceFiles(const Command& command, MapSource& source);
// The flags that say what to read, what it means and where it lies, and the rules.
void AddSourceFlags(const Command& command, MapSource& source);

absl::StatusOr<formats::MapFile> ReadSource(const MapSource& source, formats::Sources& read);
absl::StatusOr<v1::CreateMapResponse> SendMap(const Client& client, const MapSource& source,
                                              formats::MapFile file);

// Both of those, with progress on a terminal.
absl::StatusOr<v1::CreateMapResponse> LoadMap(const Client& client, const MapSource& source);

// Waits for a map's indexes, with progress on a terminal.
absl::StatusOr<v1::Map> AwaitIndexes(const Client& client, const std::string& name);

}  // namespace keiro::cli
