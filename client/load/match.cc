#include "client/load/match.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/load/terrain.h"

namespace keiro::load {
namespace {

constexpr uint32_t kLeaseSeconds = 60;
constexpr size_t kCreeps = 12;
constexpr double kSpawnChance = 0.125;  // In each frame, until they are all out.
constexpr int kTowerSide = 2;
constexpr size_t kMostTowers = 120;

std::string VersionFault(uint64_t version, uint64_t expected) {
  return version == expected ? "" : absl::StrFormat("version %d, not %d", version, expected);
}

}  // namespace

Match::Match(const Arena& arena, int number, uint64_t seed)
    : arena_(arena), number_(number), random_(seed) {}

absl::Status Match::Begin(const Client& client) {
  if (field_ != nullptr) return absl::OkStatus();
  ++forks_;
  towers_.clear();
  creeps_ = {arena_.spawn};
  const absl::Status status = client.ForkMap(arena_.map, Name(), kLeaseSeconds).status();
  return status.ok() ? FetchField(client) : status;
}

absl::Status Match::End(const Client& client) const { return client.DeleteMap(Name()); }

v1::TryEditRequest Match::NextFrame() {
  for (Cell& creep : creeps_)
    creep = creep == arena_.base ? arena_.spawn : field_->Next(creep).value_or(creep);
  if (creeps_.size() < kCreeps && absl::Bernoulli(random_, kSpawnChance))
    creeps_.push_back(arena_.spawn);
  cursor_ = PickSite();
  return Try(Name(), {PutObstacle("cursor", cursor_)}, {Connect(arena_.spawn, {{arena_.base}})});
}

std::string Match::PlainFaultOf(const v1::TryEditResponse& preview) const {
  for (const Cell creep : creeps_) {
    if (!field_->Next(creep))
      return absl::StrFormat("a creep at %d,%d is cut off", creep.x, creep.y);
  }
  if (preview.paths_size() != 1) return "a preview did not have one path";
  return VersionFault(preview.version(), field_->version());
}

Check Match::CheckOf(const v1::Path& route) const {
  Scene scene = {arena_.level, towers_};
  scene.patches.push_back({cursor_});
  return [scene = std::move(scene), answer = Answer{arena_.spawn, {arena_.base}, route}] {
    return FaultOf(scene, answer);
  };
}

absl::StatusOr<Reply> Match::Build(const Client& client) {
  Scene scene = {arena_.level, towers_};
  const Rectangle site = scene.patches.emplace_back(Patch{PickSite()}).area;
  std::vector<v1::Change> changes = {PutObstacle(std::to_string(built_), site)};
  if (towers_.size() == kMostTowers) {
    changes.push_back(RemoveObstacle(std::to_string(built_ - kMostTowers)));
    scene.patches.erase(scene.patches.begin());
  }
  std::vector<Cell> starts = creeps_;
  starts.push_back(arena_.spawn);
  EditOptions options;
  for (const Cell start : starts) options.keep_connected.push_back(Connect(start, {{arena_.base}}));

  const uint64_t before = field_->version();
  absl::Status status = client.EditMap(Name(), changes, options).status();
  const std::optional<size_t> cut_off = ErrorCutOff(status);
  if (status.ok()) status = FetchField(client);
  if (!status.ok() && !cut_off) return status;
  if (!cut_off) {
    towers_ = scene.patches;
    ++built_;
  }

  return Reply{.fault = VersionFault(field_->version(), cut_off ? before : before + 1),
               .check = [scene = std::move(scene), starts = std::move(starts), cut_off,
                         field = field_, base = arena_.base]() -> std::string {
                 if (FirstCutOff(scene, starts, base) != cut_off)
                   return cut_off ? "a tower was refused wrongly" : "a tower blocks the way";
                 return cut_off ? "" : FaultOf(scene, *field, base);
               }};
}

absl::Status Match::FetchField(const Client& client) {
  absl::StatusOr<FlowField> field = client.FindFlowField(Name(), {{arena_.base}});
  if (!field.ok()) return field.status();
  field_ = std::make_shared<const FlowField>(*std::move(field));
  return absl::OkStatus();
}

// Half of the time it is just ahead of a creep.
Rectangle Match::PickSite() {
  const Cell last = {arena_.level.width() - kTowerSide, arena_.level.height() - kTowerSide};
  Cell site = {Between(random_, 0, last.x), Between(random_, 0, last.y)};
  if (absl::Bernoulli(random_, 0.5)) {
    site = creeps_[absl::Uniform<size_t>(random_, 0, creeps_.size())];
    for (int steps = Between(random_, 2, 8); steps > 0; --steps)
      site = field_->Next(site).value_or(site);
  }
  return AreaAt({std::min(site.x, last.x), std::min(site.y, last.y)}, kTowerSide, kTowerSide);
}

std::string Match::Name() const { return absl::StrFormat("%s-%d-%d", arena_.map, number_, forks_); }

}  // namespace keiro::load
