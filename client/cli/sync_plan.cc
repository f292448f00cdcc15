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

// Beside an editor's files, images are its tilesets.
void DropTilesetImages(std::set<std::string>& files) {
  const auto is = [](FileType type) {
    return [type](const std::string& file) { return formats::FileTypeOf(file) == type; };
  };
  if (std::ranges::any_of(files, is(FileType::kDocument))) std::erase_if(files, is(FileType::kPng));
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

  std::vector<PlannedMap> maps;
  for (const PlannedMap& line : *lines) {
    if (line.source.name == "*" && line.fault.ok()) continue;
    if (!line.fault
             .ok()) {  // It still takes its files, or a pattern would load them by other flags.
      std::erase_if(*untaken, [&](auto& file) { return absl::StrContains(line.line, file); });
    }
    for (std::string& file : maps.emplace_back(line).source.files) {
      untaken->erase(fs::path(file).lexically_normal());
      file = fs::path(folder_) / file;
    }
  }
  for (const PlannedMap& line : *lines) {
    if (line.source.name != "*") continue;
    std::erase_if(*untaken, [&](const std::string& file) {
      const bool matches = std::ranges::any_of(line.source.files, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), file.c_str(), FNM_CASEFOLD) == 0;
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
  has_list_ = has_list_ || fs::exists(path, unreadable);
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

void SyncPlanner::AddMatch(const PlannedMap& pattern, const std::string& file,
                           std::vector<PlannedMap>& maps) {
  PlannedMap map = pattern;
  map.matched = true;
  MapSource& source = map.source;
  source.name = fs::path(file).replace_extension();
  source.files = {fs::path(folder_) / file};
  // One set of flags serves a mixed folder: each file takes those that apply to its format.
  const FileType type = formats::FileTypeOf(file);
  if (type == FileType::kCharacters) source.import.legend = {};
  if (type != FileType::kDocument) source.import.layers.clear();
  const bool project = absl::EndsWithIgnoreCase(file, ".ldtk");
  if (!project) source.import.level.clear();

  if (!project || !source.import.level.empty() || LevelsOf(source.files.front()).empty()) {
    maps.push_back(std::move(map));
    return;
  }
  for (const std::string& level : LevelsOf(source.files.front())) {
    MapSource& own = maps.emplace_back(map).source;
    absl::StrAppend(&own.name, "/", level);
    own.import.level = level;
  }
}

// None if the project cannot be read. Loading it will say why.
const std::vector<std::string>& SyncPlanner::LevelsOf(const std::string& path) {
  const auto [found, is_new] = projects_.try_emplace(path);
  Project& project = found->second;
  if (is_new || project.read != project.read.Restamped()) {
    project = {};
    const auto root = formats::Node::Parse(path, project.read.Read(path).value_or(""));
    if (root.ok()) project.levels = formats::LdtkLevels(*root);
  }
  return project.levels;
}

bool AwaitStill(const formats::Sources& read) {
  constexpr absl::Duration kMoment = absl::Milliseconds(300);
  absl::SleepFor(std::min(read.LastChange() + kMoment - absl::Now(), kMoment));
  return read == read.Restamped();
}

}  // namespace keiro::cli
