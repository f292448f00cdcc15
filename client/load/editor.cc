#include "client/load/editor.h"

#include <utility>

#include "absl/strings/str_format.h"

namespace keiro::load {

Editor::Editor(const v1::Map& map, const Level& level, uint64_t most_standing, Plan plan)
    : map_(map.name()),
      first_version_(map.version()),
      level_(level),
      most_standing_(most_standing),
      plan_(std::move(plan)),
      version_(map.version()) {}

absl::StatusOr<Reply> Editor::Edit(const Client& client) {
  const std::unique_lock lock(editing_, absl::ToChronoNanoseconds(client.options().timeout));
  if (!lock) return absl::DeadlineExceededError("earlier edits did not end in time");
  const uint64_t before = version_;
  const v1::Change change = ChangeAfter(before);
  const absl::StatusOr<v1::Map> map =
      client.EditMap(map_, {change}, {.if_version = before, .request_id = request_id_});
  if (!map.ok()) return map.status();

  ++version_;
  request_id_ = NewRequestId();
  if (change.has_put_obstacle()) ++obstacles_;
  if (change.has_remove_obstacle()) --obstacles_;
  if (map->version() == before + 1 && map->obstacles() == obstacles_) return Reply();
  return Reply{
      .fault = absl::StrFormat("an edit made version %d with %d obstacles, not version %d with %d",
                               map->version(), map->obstacles(), before + 1, obstacles_)};
}

Rectangle Editor::LastEdited() const {
  const uint64_t version = version_;
  return plan_(version == first_version_ ? 0 : StepAfter(version - 1).patch).area;
}

Reply Editor::Review(uint64_t acknowledged, uint64_t version, Answer answer, int size) const {
  Reply reply = {.paths = 1};
  if (version < acknowledged) {
    reply.fault = absl::StrFormat("version %d is stale: %d had been made", version, acknowledged);
  } else if (version > version_ + 1) {
    reply.fault = absl::StrFormat("no edit made version %d", version);
  }
  reply.check = [this, version, size, answer = std::move(answer)] {
    Scene scene = {level_, {}, size};
    const auto [begin, end] = StandingAt(version);
    for (uint64_t number = begin; number < end; ++number) scene.patches.push_back(plan_(number));
    std::string fault = FaultOf(scene, answer);
    if (!fault.empty()) fault = absl::StrFormat("at version %d, %s", version, fault);
    return fault;
  };
  return reply;
}

Editor::Standing Editor::StandingAt(uint64_t version) const {
  const uint64_t edits = version - first_version_;
  const uint64_t undone = edits <= most_standing_ ? 0 : (edits - most_standing_ + 1) / 2;
  return {undone, edits - undone};
}

Editor::Step Editor::StepAfter(uint64_t version) const {
  const auto [begin, end] = StandingAt(version);
  return StandingAt(version + 1).end > end ? Step{end, false} : Step{begin, true};
}

v1::Change Editor::ChangeAfter(uint64_t version) const {
  const auto [number, undoes] = StepAfter(version);
  const auto [area, dug] = plan_(number);
  if (dug) return undoes ? SetTerrain(area, '#') : Open(area);
  return undoes ? RemoveObstacle(std::to_string(number))
                : PutObstacle(std::to_string(number), area);
}

}  // namespace keiro::load
