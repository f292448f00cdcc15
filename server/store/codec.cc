#include "server/store/codec.h"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "absl/functional/function_ref.h"
#include "keiro/store/v1/records.pb.h"
#include "server/grid/rows.h"
#include "server/grid/status_macros.h"

namespace keiro::store {
namespace {

// Above any overlay that the limits of a map allow.
constexpr size_t kMostUnpackedBytes = size_t{1} << 30;

absl::Status Malformed() { return absl::DataLossError("it cannot be decoded"); }

// Compresses `size` bytes, which `next` gives a part at a time.
std::string Pack(size_t size, absl::FunctionRef<std::string()> next) {
  const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                   ZSTD_freeCCtx);
  if (context == nullptr) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), size);
  const size_t most = ZSTD_compressBound(size);
  const auto room = std::make_unique_for_overwrite<char[]>(most);  // NOLINT(*-avoid-c-arrays)
  ZSTD_outBuffer output = {room.get(), most, 0};
  do {
    const std::string part = next();
    size -= part.size();
    ZSTD_inBuffer input = {part.data(), part.size(), 0};
    const ZSTD_EndDirective step = size == 0 ? ZSTD_e_end : ZSTD_e_continue;
    // With room for the worst case, it takes all of its input and fails only for want of memory.
    if (ZSTD_isError(ZSTD_compressStream2(context.get(), &output, &input, step)) != 0)
      throw std::bad_alloc();
  } while (size > 0);
  return {room.get(), output.pos};
}

absl::StatusOr<std::string> Unpack(std::string_view packed) {
  const size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMostUnpackedBytes) return Malformed();
  std::string bytes(size, 0);
  if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size) return Malformed();
  return bytes;
}

bool Parse(std::string_view bytes, google::protobuf::MessageLite& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

void Put(grid::Voxel cell, v1::Box& box) {
  box.set_x(cell.x);
  box.set_y(cell.y);
  box.set_z(cell.z);
}

void Put(const grid::Rectangle& area, v1::Box& box) {
  Put(grid::Voxel{area.origin.x, area.origin.y, area.floor}, box);
  box.set_width(area.extent.width);
  box.set_height(area.extent.height);
  box.set_depth(area.depth);
}

grid::Voxel ToVoxel(const v1::Box& box) { return {box.x(), box.y(), box.z()}; }

grid::Rectangle ToArea(const v1::Box& box) {
  return {{box.x(), box.y()}, {box.width(), box.height()}, box.z(), box.depth()};
}

void Put(const grid::Overrides& profile, v1::Profile& message) {
  message.set_name(profile.name);
  if (profile.moves.has_value()) message.set_moves(*profile.moves);
  if (profile.corners.has_value()) message.set_corners(static_cast<int>(*profile.corners));
  if (profile.size.has_value()) message.set_size(*profile.size);
  if (const auto& walking = profile.walking) {
    for (const int number : {walking->height, walking->step_up, walking->drop})
      message.add_walking(number);
  }
  for (size_t terrain = 0; terrain < profile.weights.size(); ++terrain) {
    if (profile.weights[terrain] == grid::kUnknownTerrain) continue;
    message.mutable_terrains()->push_back(static_cast<char>(terrain));
    message.add_weights(profile.weights[terrain]);
  }
}

void Put(const grid::Profile& whole, v1::Profile& message) {
  Put(grid::Overrides{whole.name, whole.moves, whole.corners, whole.weights, whole.size,
                      whole.walking},
      message);
}

grid::Overrides ToOverrides(const v1::Profile& message) {
  grid::Overrides profile = {message.name()};
  if (message.has_moves()) profile.moves = message.moves();
  if (message.has_corners()) profile.corners = static_cast<grid::Corners>(message.corners());
  if (message.has_size()) profile.size = message.size();
  if (message.walking_size() == 3)
    profile.walking = {message.walking(0), message.walking(1), message.walking(2)};
  for (int i = 0; i < std::min<int64_t>(message.weights_size(), std::ssize(message.terrains()));
       ++i)
    profile.weights[static_cast<grid::Terrain>(message.terrains()[i])] = message.weights(i);
  return profile;
}

grid::Profile ToProfile(const v1::Profile& message) {
  return ToOverrides(message).AppliedTo(grid::Profile());
}

void Put(const grid::Obstacle& obstacle, v1::Obstacle& message) {
  message.set_id(obstacle.id);
  Put(obstacle.area, *message.mutable_area());
}

grid::Obstacle ToObstacle(const v1::Obstacle& message) {
  return {message.id(), ToArea(message.area())};
}

void Put(const grid::Link& link, v1::Link& message) {
  message.set_id(link.id);
  Put(link.from, *message.mutable_from());
  Put(link.to, *message.mutable_to());
  message.set_cost(link.cost);
  message.set_both_ways(link.both_ways);
  message.mutable_profiles()->Add(link.profiles.begin(), link.profiles.end());
}

grid::Link ToLink(const v1::Link& message) {
  return {message.id(),          ToVoxel(message.from()),
          ToVoxel(message.to()), message.cost(),
          message.both_ways(),   {message.profiles().begin(), message.profiles().end()}};
}

struct PutChange {
  v1::Change& message;

  void operator()(const grid::Block& block) const { Put(block.area, *message.mutable_block()); }
  void operator()(const grid::Open& open) const { Put(open.area, *message.mutable_open()); }
  void operator()(const grid::SetTerrain& set) const {
    Put(set.area, *message.mutable_set_terrain());
    message.set_terrain(set.terrain);
  }
  void operator()(const grid::PutObstacle& put) const {
    Put(put.obstacle, *message.mutable_put_obstacle());
  }
  void operator()(const grid::RemoveObstacle& gone) const { message.set_remove_obstacle(gone.id); }
  void operator()(const grid::PutLink& put) const { Put(put.link, *message.mutable_put_link()); }
  void operator()(const grid::RemoveLink& gone) const { message.set_remove_link(gone.id); }
  void operator()(const grid::SetProfile& set) const {
    Put(*set.overrides, *message.mutable_set_profile());
  }
  void operator()(const grid::RemoveProfile& gone) const { message.set_remove_profile(gone.name); }
};

absl::StatusOr<grid::Change> ToChange(const v1::Change& message) {
  switch (message.kind_case()) {
    case v1::Change::kBlock:
      return grid::Block{ToArea(message.block())};
    case v1::Change::kOpen:
      return grid::Open{ToArea(message.open())};
    case v1::Change::kSetTerrain:
      return grid::SetTerrain{ToArea(message.set_terrain()),
                              static_cast<grid::Terrain>(message.terrain())};
    case v1::Change::kPutObstacle:
      return grid::PutObstacle{ToObstacle(message.put_obstacle())};
    case v1::Change::kRemoveObstacle:
      return grid::RemoveObstacle{message.remove_obstacle()};
    case v1::Change::kPutLink:
      return grid::PutLink{ToLink(message.put_link())};
    case v1::Change::kRemoveLink:
      return grid::RemoveLink{message.remove_link()};
    case v1::Change::kSetProfile:
      return grid::SetProfile{
          std::make_shared<grid::Overrides>(ToOverrides(message.set_profile()))};
    case v1::Change::kRemoveProfile:
      return grid::RemoveProfile{message.remove_profile()};
    case v1::Change::KIND_NOT_SET:
      break;
  }
  return Malformed();
}

std::string EncodeOverlay(const grid::Overlay& overlay) {
  google::protobuf::Arena arena;
  v1::Overlay& message = *google::protobuf::Arena::CreateMessage<v1::Overlay>(&arena);
  grid::Voxel last;
  for (const grid::Overlay::Tile& tile : overlay.tiles) {
    const grid::Voxel step = tile.origin - std::exchange(last, tile.origin);
    for (const int number : {step.x, step.y, step.z}) message.add_tile_origins(number);
    message.add_tile_blocks(tile.blocked);
    message.add_tile_painted(tile.terrain.has_value());
    if (tile.terrain.has_value())
      message.mutable_tile_terrains()->append(tile.terrain->begin(), tile.terrain->end());
  }
  for (const grid::Obstacle& obstacle : overlay.obstacles) Put(obstacle, *message.add_obstacles());
  for (const grid::Link& link : overlay.links) Put(link, *message.add_links());
  Put(overlay.profile, *message.mutable_profile());
  for (const auto& [name, profile] : overlay.named_profiles)
    Put(profile, *message.add_named_profiles());
  for (size_t terrain = 0; terrain < overlay.terrains.size(); ++terrain) {
    if (overlay.terrains[terrain])
      message.mutable_terrains()->push_back(static_cast<char>(terrain));
  }
  message.set_link_divisor(overlay.link_divisor);
  return Pack(message.ByteSizeLong(), [&] { return message.SerializeAsString(); });
}

absl::StatusOr<grid::Overlay> DecodeOverlay(std::string_view packed) {
  KEIRO_ASSIGN_OR_RETURN(bytes, Unpack(packed));
  google::protobuf::Arena arena;
  v1::Overlay& message = *google::protobuf::Arena::CreateMessage<v1::Overlay>(&arena);
  if (!Parse(bytes, message)) return Malformed();
  const int tiles = message.tile_blocks_size();
  if (message.tile_origins_size() != 3 * tiles || message.tile_painted_size() != tiles ||
      message.tile_terrains().size() !=
          std::ranges::count(message.tile_painted(), true) * sizeof(grid::TileTerrain)) {
    return Malformed();
  }
  grid::Overlay overlay;
  overlay.tiles.reserve(tiles);
  grid::Voxel origin;
  const char* painted = message.tile_terrains().data();
  for (int i = 0; i < tiles; ++i) {
    const int* step = &message.tile_origins().Get(3 * i);
    origin = origin + grid::Voxel{step[0], step[1], step[2]};
    overlay.tiles.push_back({origin, message.tile_blocks(i)});
    if (!message.tile_painted(i)) continue;
    std::copy_n(painted, sizeof(grid::TileTerrain), overlay.tiles.back().terrain.emplace().begin());
    painted += sizeof(grid::TileTerrain);
  }
  overlay.obstacles.reserve(message.obstacles_size());
  for (const v1::Obstacle& each : message.obstacles())
    overlay.obstacles.push_back(ToObstacle(each));
  for (const v1::Link& link : message.links()) overlay.links.push_back(ToLink(link));
  overlay.profile = ToProfile(message.profile());
  for (const v1::Profile& profile : message.named_profiles())
    overlay.named_profiles[profile.name()] = ToOverrides(profile);
  for (const grid::Terrain terrain : message.terrains()) overlay.terrains.set(terrain);
  overlay.link_divisor = message.link_divisor();
  return overlay;
}

}  // namespace

std::string EncodeSnapshot(const Birth& birth, const grid::Map& map) {
  v1::Record record;
  v1::Snapshot& snapshot = *record.mutable_snapshot();
  snapshot.set_born(birth.version);
  snapshot.set_terrain(birth.terrain);
  if (birth.lease.has_value()) snapshot.set_lease_millis(birth.lease->count());
  snapshot.set_ephemeral(birth.ephemeral);
  snapshot.set_overlay(EncodeOverlay(map.overlay()));
  return record.SerializeAsString();
}

std::string EncodeEdit(std::span<const grid::Change> changes) {
  v1::Record record;
  v1::Edit& edit = *record.mutable_edit();
  for (const grid::Change& change : changes) std::visit(PutChange{*edit.add_changes()}, change);
  return record.SerializeAsString();
}

std::string EncodeDeletion() {
  v1::Record record;
  record.set_deletion(true);
  return record.SerializeAsString();
}

absl::StatusOr<Record> DecodeRecord(std::string_view bytes) {
  v1::Record record;
  if (!Parse(bytes, record) || record.kind_case() == v1::Record::KIND_NOT_SET) return Malformed();
  if (record.has_deletion()) return DeletionRecord();
  if (record.has_edit()) {
    EditRecord changes;
    for (const v1::Change& message : record.edit().changes()) {
      KEIRO_ASSIGN_OR_RETURN(change, ToChange(message));
      changes.push_back(std::move(change));
    }
    return changes;
  }
  const v1::Snapshot& snapshot = record.snapshot();
  KEIRO_ASSIGN_OR_RETURN(overlay, DecodeOverlay(snapshot.overlay()));
  Birth birth = {.version = snapshot.born(),
                 .terrain = static_cast<int64_t>(snapshot.terrain()),
                 .ephemeral = snapshot.ephemeral()};
  if (snapshot.lease_millis() != 0) birth.lease.emplace(snapshot.lease_millis());
  return SnapshotRecord{birth, std::move(overlay)};
}

std::string EncodeTerrain(const grid::Map& map) {
  const grid::Map original = map.Original();
  const grid::Shape& shape = map.shape();
  v1::Terrain message;
  Put(grid::Rectangle{{}, shape.floor(), 0, shape.depth()}, *message.mutable_size());
  Put(original.profile(), *message.mutable_profile());
  if (const auto& frame = map.frame()) {
    for (const grid::Vector vector : {frame->origin(), frame->column(), frame->row()}) {
      message.add_frame(vector.x);
      message.add_frame(vector.y);
    }
  }
  // A band at a time, which stays in the cache.
  const int rows = shape.floor().height * shape.depth();
  int row = 0;
  message.set_cells(Pack(static_cast<size_t>(rows) * shape.floor().width, [&] {
    const int first = std::exchange(row, std::min(rows, row + 4 * grid::kTileSide));
    return grid::ReadRows(original, first, row).terrain;
  }));
  return message.SerializeAsString();
}

absl::StatusOr<grid::Map> DecodeTerrain(std::string_view bytes) {
  v1::Terrain message;
  if (!Parse(bytes, message)) return Malformed();
  std::optional<grid::Frame> frame;
  if (const auto& at = message.frame(); at.size() == 6) {
    KEIRO_ASSIGN_OR_RETURN(stored,
                           grid::Frame::Create({at[0], at[1]}, {at[2], at[3]}, {at[4], at[5]}));
    frame = stored;
  }
  KEIRO_ASSIGN_OR_RETURN(cells, Unpack(message.cells()));
  const grid::Rectangle size = ToArea(message.size());
  return grid::Map::Create(size.extent, cells, ToProfile(message.profile()), size.depth, frame);
}

}  // namespace keiro::store
