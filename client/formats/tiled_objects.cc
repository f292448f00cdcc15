#include "client/formats/tiled_objects.h"

#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "client/formats/text_file.h"
#include "client/formats/tilesets.h"

namespace keiro::formats {
namespace {

constexpr int kEllipseCorners = 64;
constexpr double kFarthestCell = 1e12;

Vector PointOf(const Node& node) { return {node["x"].Real(), node["y"].Real()}; }

// In pixels from the object's own place, before it is turned.
Outline DrawnOutline(const Node& object) {
  for (const bool closed : {true, false}) {
    const Node points = object[closed ? "polygon" : "polyline"];
    if (points.missing()) continue;
    Outline outline = {.closed = closed};
    for (const Node& point : points.Items()) outline.points.push_back(PointOf(point));
    return outline;
  }
  const Vector size = {object["width"].Real(), object["height"].Real()};
  if (size.x == 0 || size.y == 0) return {{{}, size}};
  if (!object["ellipse"].Is("true")) return {{{}, {size.x, 0}, size, {0, size.y}}, true};
  Outline outline = {.closed = true};
  for (int i = 0; i < kEllipseCorners; ++i) {
    const double angle = 2 * std::numbers::pi * i / kEllipseCorners;
    outline.points.push_back(
        {size.x * (1 + std::cos(angle)) / 2, size.y * (1 + std::sin(angle)) / 2});
  }
  return outline;
}

// Turns an offset in cells clockwise as it is seen, which is after any projection.
Vector Turn(Vector cells, double degrees, const Placement& placement) {
  const Vector column = placement.column();
  const Vector row = placement.row();
  const Vector seen = {cells.x * column.x + cells.y * row.x, cells.x * column.y + cells.y * row.y};
  const double angle = degrees * std::numbers::pi / 180;
  const Vector turned = {seen.x * std::cos(angle) - seen.y * std::sin(angle),
                         seen.x * std::sin(angle) + seen.y * std::cos(angle)};
  const double area = column.x * row.y - column.y * row.x;
  return {(turned.x * row.y - turned.y * row.x) / area,
          (turned.y * column.x - turned.x * column.y) / area};
}

absl::StatusOr<Outline> OutlineOf(const Node& object, const Placement& placement, Vector corner) {
  const auto refuse = [&](const char* cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("object ", Quote(object["id"].Text()), " ", cause));
  };
  if (!object["template"].missing()) {
    return refuse("comes from a template, and those are not read; detach it");
  }
  if (!object["gid"].missing()) {
    return refuse("is a tile, and tile objects are not read; draw a shape in its place");
  }
  // Objects on an isometric map count a tile's height to a cell, along both axes.
  const Vector tile = placement.cell_size;
  const Vector cell = {placement.isometric ? tile.y : tile.x, tile.y};
  const Vector place = PointOf(object);
  const double rotation = object["rotation"].Real();
  Outline outline = DrawnOutline(object);
  for (Vector& point : outline.points) {
    const Vector offset = Turn({point.x / cell.x, point.y / cell.y}, rotation, placement);
    point = {place.x / cell.x + offset.x - corner.x, place.y / cell.y + offset.y - corner.y};
    const bool near = std::abs(point.x) + std::abs(point.y) < kFarthestCell;
    if (!near) return refuse("reaches too far from the map");
  }
  return outline;
}

}  // namespace

std::vector<Object> ReadObjects(const Node& layer, const Placement& placement, Vector corner) {
  std::vector<Object> objects;
  for (const Node& node : layer["objects"].Items()) {
    if (!node["text"].missing()) continue;
    Object& object = objects.emplace_back();
    AddClassAndProperties(node, object.traits);
    object.outline = OutlineOf(node, placement, corner);
  }
  return objects;
}

}  // namespace keiro::formats
