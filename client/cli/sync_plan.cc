#include "client/cli/sync_plan.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/formats/document.h"
#include "client/formats/ldtk_reader.h"
#include "client/formats/text_file.h"
#include "client/formats/tiled_reader.h"

namespace keiro::cli {
namespace {

namespace fs = std::filesystem;
using formats::FileType;

// The files with a map's ending, by their paths within `folder`. Hidden ones are left out, and so
// are LDtk's backups.
absl::StatusOr<std::set<std::string>> FindMapFiles(const std::string& folder) {
  std::set<std::string> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code gone;
    if (name.starts_with('.') || name == "backups") {
      entry.disable_recursion_pending();
    } else if (formats::FileTypeOf(name) != FileType::kUnknown && entry->is_regular_file(gone)) {
      files.insert(entry->path().lexically_relative(folder));
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), "cannot read the folder " + folder);
  return files;
}

bool IsJsonFile(const std::string& file) { return absl::EndsWithIgnoreCase(file, ".json"); }

bool MatchesPattern(const std::string& pattern, const std::string& file) {
  return fnmatch(fs::path(pattern).lexically_normal().c_str(), file.c_str(), FNM_CASEFOLD) == 0;
}

void RefuseSecondNames(std::vector<PlannedMap>& maps) {
  std::map<std::string, std::string> first_files;
  for (PlannedMap& map : maps) {
    if (!map.fault.ok()) continue;
    const auto [first, is_new] = first_files.try_emplace(map.source.name, map.source.files.front());
    if (is_new) continue;
    map.fault = formats::ErrorIn(
        map.source.files.front(),
        absl::StrCat("the name ", formats::QuoteName(first->first), " is taken by ", first->second,
                     "; give it another in ", kMapListFile));
  }
}

}  // namespace

absl::StatusOr<std::vector<PlannedMap>> SyncPlanner::Plan() {
  absl::StatusOr<std::set<std::string>> untaken = FindMapFiles(folder_);
  if (!untaken.ok()) return untaken.status();
  absl::StatusOr<std::vector<PlannedMap>> lines = ReadList();
  if (!lines.ok()) return lines;
  if (!has_list_) DropTilesetImages(*untaken);
  const std::set<std::string> files = *untaken;

  std::vector<PlannedMap> maps;
  for (const PlannedMap& line : *lines) {
    if (line.source.name == "*" && line.fault.ok()) continue;
    if (!line.fault.ok()) {
      // It still takes its files, or a pattern would load them by other flags.
      std::erase_if(*untaken, [&](auto& file) { return absl::StrContains(line.line, file); });
    }
    for (std::string& file : maps.emplace_back(line).source.files) {
      untaken->erase(fs::path(file).lexically_normal());
      file = fs::path(folder_) / file;
    }
  }
  for (const PlannedMap& line : *lines) {
    if (line.source.name != "*") continue;
    if (has_list_ && line.fault.ok()) AddUnmatched(line, files, maps);
    std::erase_if(*untaken, [&](const std::string& file) {
      const bool matches = std::ranges::any_of(line.source.files, [&](const std::string& pattern) {
        return MatchesPattern(pattern, file);
      });
      if (matches && line.fault.ok()) AddMatch(line, file, maps);
      return matches;
    });
  }
  RefuseSecondNames(maps);
  return maps;
}

absl::StatusOr<std::vector<PlannedMap>> SyncPlanner::ReadList() {
  const std::string path = fs::path(folder_) / kMapListFile;
  std::error_code unreadable;
  const bool exists = fs::exists(path, unreadable);
  if (has_list_ && !exists) {
    return absl::NotFoundError(
        path + " is gone, so syncing is paused until it is back; to sync without it, start again");
  }
  has_list_ = exists;
  formats::Sources read;
  const absl::StatusOr<std::string> text = has_list_ ? read.ReadNamed(path) : "* *";
  if (!text.ok()) return text.status();
  if (!AwaitStill(read)) return formats::ErrorIn(path, "it is still being written");
  const absl::StatusOr<std::vector<formats::Line>> lines = formats::SplitLines(path, *text);
  if (!lines.ok()) return lines.status();

  std::vector<PlannedMap> maps;
  for (const auto& [number, padded] : *lines) {
    const std::string line(absl::StripAsciiWhitespace(padded));
    if (line.empty() || line.starts_with('#')) continue;
    PlannedMap& map = maps.emplace_back(PlannedMap{defaults_, line});
    const absl::Status parsed = ParseLine(line, [&](const Command& command) {
      AddSourceFiles(command, map.source);
      AddSourceFlags(command, map.source);
    });
    if (!parsed.ok()) map.fault = formats::ErrorAt(path, number, parsed.message());
  }
  return maps;
}

// Beside an editor's maps, images are its tilesets.
void SyncPlanner::DropTilesetImages(std::set<std::string>& files) {
  const auto is_image = [](const std::string& file) {
    return formats::FileTypeOf(file) == FileType::kPng;
  };
  const auto is_editors_map = [&](const std::string& file) {
    return IsJsonFile(file) ? ContentsOf(fs::path(folder_) / file).is_map
                            : formats::FileTypeOf(file) == FileType::kDocument;
  };
  if (std::ranges::any_of(files, is_editors_map)) std::erase_if(files, is_image);
}

// Adds a fault for each of the line's patterns that matches none of `files`.
void SyncPlanner::AddUnmatched(const PlannedMap& line, const std::set<std::string>& files,
                               std::vector<PlannedMap>& maps) const {
  for (const std::string& pattern : line.source.files) {
    const auto matches = [&](const std::string& file) { return MatchesPattern(pattern, file); };
    if (std::ranges::any_of(files, matches)) continue;
    PlannedMap& map = maps.emplace_back(line);
    map.source.name = pattern;
    map.fault = formats::ErrorIn((fs::path(folder_) / kMapListFile).string(),
                                 "no map file matches " + formats::QuoteName(pattern));
  }
}

void SyncPlanner::AddMatch(const PlannedMap& pattern, const std::string& file,
                           std::vector<PlannedMap>& maps) {
  PlannedMap map = pattern;
  map.tentative = IsJsonFile(file);
  MapSource& source = map.source;
  source.name = fs::path(file).replace_extension();
  source.files = {fs::path(folder_) / file};
  // One set of flags serves a mixed folder: each file takes those that apply to its format.
  const FileType type = formats::FileTypeOf(file);
  if (type == FileType::kCharacters) source.import.legend = {};
  if (type != FileType::kDocument) source.import.layers.clear();
  std::vector<std::string> levels;
  const bool ldtk = absl::EndsWithIgnoreCase(file, ".ldtk");
  if (ldtk || IsJsonFile(file)) levels = ContentsOf(source.files.front()).levels;
  if (!ldtk && levels.empty()) source.import.level.clear();

  if (levels.empty() || !source.import.level.empty()) {
    maps.push_back(std::move(map));
    return;
  }
  source.import.legend.many_levels = levels.size() > 1;
  for (const std::string& level : levels) {
    MapSource& own = maps.emplace_back(map).source;
    absl::StrAppend(&own.name, "/", level);
    own.import.level = level;
  }
}

// A project that cannot be read has no levels. Loading it will say why.
const SyncPlanner::Contents& SyncPlanner::ContentsOf(const std::string& path) {
  const auto [found, is_new] = contents_.try_emplace(path);
  Contents& contents = found->second;
  if (!is_new && contents.read == contents.read.Restamped()) return contents;
  contents.read = {};
  contents.levels.clear();
  const auto root = formats::Node::Parse(path, contents.read.Read(path).value_or(""));
  if (!root.ok()) return contents;
  const bool project = formats::IsLdtkProject(*root);
  if (project) contents.levels = formats::LdtkLevels(*root);
  contents.is_map = project || formats::IsTiledMap(*root);
  return contents;
}

bool AwaitStill(const formats::Sources& read) {
  constexpr absl::Duration kMoment = absl::Milliseconds(300);
  absl::SleepFor(std::min(read.LastChange() + kMoment - absl::Now(), kMoment));
  return read == read.Restamped();
}

}  // namespace keiro::cli
