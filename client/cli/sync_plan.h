// Which maps a folder holds, and how to read each.
//
// The folder's list has a line for each map, with the arguments of `map load`. A line whose name is
// `*` stands for every map file that matches its patterns and that no other line has taken, named
// by its path less its ending. A folder without a list has just the line `* *`.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "client/cli/map_source.h"
#include "client/formats/sources.h"

namespace keiro::cli {

inline constexpr const char* kMapListFile = "maps.keiro";

struct PlannedMap {
  MapSource source;
  std::string line = {};    // Of the list. The map is read again if this changes.
  bool tentative = false;   // It is JSON that a pattern matched, so it need not be a map.
  absl::Status fault = {};  // Why it cannot be loaded, if that is already known.
};

class SyncPlanner {
 public:
  // Each line adds to the flags of `defaults`.
  SyncPlanner(std::string folder, MapSource defaults)
      : folder_(std::move(folder)), defaults_(std::move(defaults)) {}

  // The maps as of now. A line that is wrong spoils only itself.
  absl::StatusOr<std::vector<PlannedMap>> Plan();

 private:
  // What a JSON file or an LDtk project holds.
  struct Contents {
    formats::Sources read;
    bool is_map = false;  // When it was last whole.
    std::vector<std::string> levels;
  };

  absl::StatusOr<std::vector<PlannedMap>> ReadList();
  void AddMatch(const PlannedMap& pattern, const std::string& file, std::vector<PlannedMap>& maps);
  void DropTilesetImages(std::set<std::string>& files);
  void AddUnmatched(const PlannedMap& line, const std::set<std::string>& files,
                    std::vector<PlannedMap>& maps) const;
  const Contents& ContentsOf(const std::string& path);

  std::string folder_;
  MapSource defaults_;
  bool has_list_ = false;                     // Once it has, syncing waits for a list that is gone.
  std::map<std::string, Contents> contents_;  // By path.
};

// Waits until the files have been still for a moment, and says whether they are as they were read.
bool AwaitStill(const formats::Sources& read);

}  // namespace keiro::cli
