#include "client/formats/tiled_reader.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/formats/text_file.h"
#include "client/formats/tile_data.h"
#include "client/formats/tiled_objects.h"
#include "client/formats/tilesets.h"

namespace keiro::formats {
namespace {

constexpr uint32_t kTileIdBits = 0x0FFFFFFF;  // The rest flip and turn the tile.

// A layer whose tiles or objects are not yet read.
struct PackedLayer {
  Layer layer;
  Node node;
  std::vector<Node> chunks;  // Of a finite map's tile layer, the layer itself.
};

// Appends the layers of a map or a group, which inherit the traits and the offset of `parent`.
void FindLayers(const Node& group, const Layer& parent, std::vector<PackedLayer>& layers) {
  for (const Node& node : group["layers"].Items()) {
    Layer layer = parent;
    layer.name = node["name"].Text();
    layer.traits.labels.push_back("layer:" + layer.name);
    AddProperties(node["properties"], layer.traits);
    layer.offset.x += node["offsetx"].Real();
    layer.offset.y += node["offsety"].Real();
    if (node["type"].Is("group")) FindLayers(node, layer, layers);
    if (node["type"].Is("tilelayer") || node["type"].Is("objectgroup")) {
      layers.push_back({std::move(layer), node, {}});
    }
  }
}

// Checks the size of every layer before it unpacks any.
absl::Status UnpackTiles(const Node& root, bool infinite, std::vector<PackedLayer>& packed) {
  const auto tiles_in = [](const Node& chunk) {
    return static_cast<size_t>(chunk["width"].Whole(1, kMaxSide) *
                               chunk["height"].Whole(1, kMaxSide));
  };
  size_t total = 0;
  for (auto& [layer, node, chunks] : packed) {
    if (!node["type"].Is("tilelayer")) continue;
    chunks = infinite ? node["chunks"].Items() : std::vector{node};
    if (chunks.empty() && !node["data"].Is("")) chunks = {node};
    for (const Node& chunk : chunks) total += tiles_in(chunk);
  }
  if (!root.status().ok()) return root.status();
  if (total > kMaxCells) {
    return ErrorIn(root.file(), absl::StrCat("its layers have ", total,
                                             " cells in all, but the limit is ", kMaxCells));
  }

  for (auto& [layer, node, chunks] : packed) {
    for (const Node& chunk : chunks) {
      auto tiles = DecodeTiles(node, chunk["data"], tiles_in(chunk));
      if (!tiles.ok()) {
        return ErrorIn(root.file(), absl::StrCat("layer ", QuoteName(layer.name), ": ",
                                                 tiles.status().message()));
      }
      for (uint32_t& tile : *tiles) tile &= kTileIdBits;
      const auto at = [&](const char* key) {
        return chunk[key].missing() ? 0 : chunk[key].Whole();
      };
      layer.patches.push_back({at("x"), at("y"), chunk["width"].Whole(), *std::move(tiles)});
    }
  }
  return absl::OkStatus();
}

// A rectangle of tiles, with its right and bottom just past it.
struct TileBounds {
  int64_t left = INT64_MAX;
  int64_t top = INT64_MAX;
  int64_t right = INT64_MIN;
  int64_t bottom = INT64_MIN;

  void Cover(const Patch& patch) {
    for (int64_t first = 0; first < std::ssize(patch.values); first += patch.width) {
      const int64_t y = patch.y + first / patch.width;
      for (int64_t x = patch.x; x < patch.x + patch.width; ++x) {
        if (patch.values[first + x - patch.x] == 0) continue;
        *this = {std::min(left, x), std::min(top, y), std::max(right, x + 1),
                 std::max(bottom, y + 1)};
      }
    }
  }
};

// In the pixels of Tiled's own view, whose left edge an isometric map's bottom left cell touches.
Placement PlaceTiles(const Node& root, const TileBounds& bounds) {
  const auto pixels = [&](const char* key) { return static_cast<double>(root[key].Whole(1)); };
  Placement placement = {.cell_size = {pixels("tilewidth"), pixels("tileheight")},
                         .isometric = root["orientation"].Is("isometric")};
  const auto left = static_cast<double>(bounds.left);
  const auto top = static_cast<double>(bounds.top);
  const Vector column = placement.column();
  const Vector row = placement.row();
  placement.origin = {left * column.x + (top - root["height"].Real()) * row.x,
                      left * column.y + top * row.y};
  return placement;
}

absl::Status KeepLayers(const std::string& file, const std::vector<std::string>& names,
                        std::vector<Layer>& layers) {
  const auto within = [](const Layer& layer, const std::string& name) {
    return std::ranges::any_of(layer.traits.labels, [&](const std::string& label) {
      return absl::EqualsIgnoreCase(label, "layer:" + name);
    });
  };
  for (const std::string& name : names) {
    if (std::ranges::any_of(layers, [&](auto& layer) { return within(layer, name); })) continue;
    const auto quote = [](std::string* text, const Layer& own) { *text += QuoteName(own.name); };
    return ErrorIn(file, absl::StrCat("it has no layer ", QuoteName(name), ", only ",
                                      absl::StrJoin(layers, ", ", quote)));
  }
  std::erase_if(layers, [&](const Layer& layer) {
    return !names.empty() &&
           std::ranges::none_of(names, [&](auto& name) { return within(layer, name); });
  });
  return absl::OkStatus();
}

// Tiled gives each tile layer of a finite map the map's size. If none bears it out, it is wrong.
absl::Status CheckLayersFill(const std::string& file, const std::vector<PackedLayer>& packed,
                             int64_t width, int64_t height) {
  absl::Status status;
  for (const PackedLayer& own : packed) {
    for (const Patch& patch : own.layer.patches) {
      const int64_t rows = std::ssize(patch.values) / patch.width;
      if (patch.width == width && rows == height) return absl::OkStatus();
      status.Update(
          ErrorIn(file, absl::StrCat("the map is ", width, "x", height, ", but layer ",
                                     QuoteName(own.layer.name), " is ", patch.width, "x", rows)));
    }
  }
  return status;
}

// The map's size, placement and layers.
absl::StatusOr<LayeredMap> ReadGrid(const Node& root) {
  const std::string& file = root.file();
  if (const Node shape = root["orientation"]; !shape.Is("orthogonal") && !shape.Is("isometric")) {
    return ErrorIn(file, "the map is " + Quote(absl::AsciiStrToLower(shape.Text())) +
                             ", but only orthogonal and isometric maps can be read");
  }
  const bool infinite = root["infinite"].Is("1") || root["infinite"].Is("true");
  TileBounds bounds;
  if (!infinite) {
    bounds = {0, 0, root["width"].Whole(1), root["height"].Whole(1)};
    if (absl::Status fits = CheckSize(file, 0, bounds.right, bounds.bottom); !fits.ok())
      return fits;
  }
  std::vector<PackedLayer> packed;
  FindLayers(root, {}, packed);
  absl::Status status = UnpackTiles(root, infinite, packed);
  if (!infinite) status.Update(CheckLayersFill(file, packed, bounds.right, bounds.bottom));
  if (!status.ok()) return status;
  if (packed.empty()) return ErrorIn(file, "the map has no tile or object layers");
  for (const PackedLayer& own : packed) {
    for (const Patch& patch : own.layer.patches) bounds.Cover(patch);
  }
  if (bounds.left > bounds.right) return ErrorIn(file, "the map is infinite and has no tiles");
  const int64_t width = bounds.right - bounds.left;
  const int64_t height = bounds.bottom - bounds.top;
  if (absl::Status fits = CheckSize(file, 0, width, height); !fits.ok()) return fits;
  LayeredMap map = {.width = static_cast<uint32_t>(width),
                    .height = static_cast<uint32_t>(height),
                    .placement = PlaceTiles(root, bounds),
                    .tiles = true};
  const Vector corner = {static_cast<double>(bounds.left), static_cast<double>(bounds.top)};
  for (auto& [layer, node, chunks] : packed) {
    for (Patch& patch : layer.patches) {
      patch.x -= bounds.left;
      patch.y -= bounds.top;
    }
    layer.objects = ReadObjects(node, *map.placement, corner);
    map.layers.push_back(std::move(layer));
  }
  return map;
}

}  // namespace

bool IsTiledMap(const Node& root) {
  return root["type"].Is("map") ||
         (root["type"].missing() && root["layers"].is_list() && !root["orientation"].missing());
}

absl::StatusOr<LayeredMap> ReadTiled(const Node& root, const TiledOptions& options,
                                     Sources& sources) {
  absl::StatusOr<LayeredMap> map = ReadGrid(root);
  if (!map.ok()) return map;
  absl::Status status = KeepLayers(root.file(), options.layers, map->layers);
  auto tiles = ReadTilesets(root, sources);
  if (options.needs_tilesets) status.Update(tiles.status());
  status.Update(root.status());
  if (!status.ok()) return status;
  if (!tiles.ok()) tiles.emplace();

  const auto define = [&labels = map->defined_labels](const Traits& traits) {
    labels.insert(labels.end(), traits.labels.begin(), traits.labels.end());
    for (const auto& [name, property] : traits.properties) {
      labels.push_back(property.labels.front());
      labels.push_back(kPropertyPrefix + name);  // It may be false everywhere.
    }
  };
  for (const Layer& layer : map->layers) {
    define(layer.traits);
    for (const Object& object : layer.objects) define(object.traits);
  }
  for (const auto& [id, traits] : *tiles) define(traits);
  map->traits_of = [tiles = *std::move(tiles)](uint32_t id) {
    Traits traits = tiles.contains(id) ? tiles.at(id) : Traits();
    traits.number = id;
    return traits;
  };
  return map;
}

}  // namespace keiro::formats
