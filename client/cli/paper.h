// What the commands that repeat a paper share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/cli/command_line.h"

namespace keiro::cli {

void AddFolder(const Command& command, std::string& folder);
absl::Status MakeFolder(const std::string& folder);

// Writes each text under its name, and notes that in `report`.
absl::Status WriteResults(const std::string& folder,
                          const std::map<std::string, std::string>& files, Report& report);

// The objects whose `key` has this value.
std::vector<Json> RowsWhere(const std::vector<Json>& rows, const std::string& key,
                            const Json& value);

}  // namespace keiro::cli
