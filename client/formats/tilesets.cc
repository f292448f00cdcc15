#include "client/formats/tilesets.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

absl::StatusOr<Node> OpenTileset(const Node& entry, Sources& sources) {
  if (entry["source"].missing()) return entry;
  const std::string path = PathBeside(entry.file(), entry["source"].Text());
  const absl::StatusOr<std::string> text = sources.ReadNamed(path);
  if (!text.ok()) return text.status();
  absl::StatusOr<Node> tileset = Node::Parse(path, *text);
  if (tileset.ok() && (*tileset)["tilewidth"].missing()) return ErrorIn(path, "not a tileset");
  return tileset;
}

// Before Tiled 1.2, JSON had objects keyed by id or name where it now has lists.
int64_t IdOf(const Node& tile) {
  uint32_t id = 0;
  return absl::SimpleAtoi(tile.key(), &id) ? id : tile["id"].Whole(0);
}

}  // namespace

void AddProperties(const Node& properties, Traits& traits) {
  for (const Node& property : properties.Items()) {
    const std::string name = properties.is_list() ? property["name"].Text() : property.key();
    const Node value = properties.is_list() ? property["value"] : property;
    const std::string label = kPropertyPrefix + name;
    Property& own = traits.properties[absl::AsciiStrToLower(name)];
    own = {value.Text(), {absl::StrCat(label, "=", value.Text())}};
    if (!value.Is("false") && !value.Is("0") && !value.Is("")) own.labels.push_back(label);
  }
}

void AddClassAndProperties(const Node& owner, Traits& traits) {
  AddProperties(owner["properties"], traits);
  for (const char* key : {"type", "class"}) {
    if (!owner[key].Is("")) traits.labels.push_back("class:" + owner[key].Text());
  }
}

absl::StatusOr<std::map<uint32_t, Traits>> ReadTilesets(const Node& map, Sources& sources) {
  std::map<int64_t, Node> entries;  // By first id.
  for (const Node& entry : map["tilesets"].Items()) {
    entries.insert_or_assign(entry["firstgid"].Whole(1), entry);
  }
  std::map<uint32_t, Traits> tiles;
  for (const auto& [first, entry] : entries) {
    const absl::StatusOr<Node> tileset = OpenTileset(entry, sources);
    if (!tileset.ok()) {
      return ErrorIn(map.file(), absl::StrCat("its tileset: ", tileset.status().message()));
    }
    // The ids from here on are this tileset's, however large the one before it has grown.
    tiles.erase(tiles.lower_bound(static_cast<uint32_t>(first)), tiles.end());
    for (const Node& tile : (*tileset)["tiles"].Items()) {
      Traits& traits = tiles[static_cast<uint32_t>(first + IdOf(tile))];
      AddClassAndProperties(tile, traits);
      if (!tile["objectgroup"]["objects"].Items().empty()) traits.labels.emplace_back("shape");
    }
    for (const Node& tile : (*tileset)["tileproperties"].Items()) {
      AddProperties(tile, tiles[static_cast<uint32_t>(first + IdOf(tile))]);
    }
    if (!tileset->status().ok()) return tileset->status();
  }
  return tiles;
}

}  // namespace keiro::formats
