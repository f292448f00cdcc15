#include "client/cli/session_commands.h"

#include "client/cli/drawing.h"
#include "client/cli/session_report.h"

namespace keiro::cli {
namespace {

absl::Status NotOneSession() {
  return absl::InvalidArgumentError("ID names a whole group; name one session, as GROUP:ENTITY");
}

// Reads a session and counts its paths.
absl::StatusOr<Report> Describe(const Client& client, const SessionGroup& group, uint64_t entity,
                                bool draw, const ReadOptions& shown = {}) {
  const Screen screen = StandardOutputScreen();
  const std::optional<MapCells> map =
      draw ? ReadIfItFits(client, group.map(), screen) : std::nullopt;
  ReadOptions asked = shown;
  asked.count = true;
  if (map) asked.cells = asked.choke_points = true;
  const absl::StatusOr<v1::ReadSessionResponse> answer = group.Read(entity, asked);
  if (!answer.ok()) return answer.status();

  Report report = SessionReport(group.id(), *answer, shown);
  if (map && map->map.version() == answer->version()) {
    const v1::Session& session = answer->session();
    report.text.insert(0, DrawRoute(*map, {FromProto(session.start()), FromProto(session.goal())},
                                    Waypoints(session.path()), screen.colour, answer->set()));
  }
  return report;
}

absl::StatusOr<Report> TickAndDescribe(const Client& client, SessionGroup& group,
                                       const TickBuilder& tick, uint64_t entity, bool draw) {
  if (absl::Status status = group.Tick(tick).status(); !status.ok()) return status;
  return Describe(client, group, entity, draw);
}

}  // namespace

absl::StatusOr<Report> Run(const Client& client, const SessionOpenArguments& arguments) {
  absl::StatusOr<SessionGroup> group = client.OpenGroup(arguments.map, arguments.options);
  if (!group.ok()) return group.status();
  TickBuilder tick;
  tick.Open(kOwnEntity, arguments.query.start, arguments.query.goal);
  absl::StatusOr<Report> report = TickAndDescribe(client, *group, tick, kOwnEntity, arguments.draw);
  if (!report.ok()) group->Close().IgnoreError();  // Nobody will learn its id.
  return report;
}

absl::StatusOr<Report> Run(const Client& client, const SessionShowArguments& arguments) {
  const absl::StatusOr<SessionGroup> group = client.AttachGroup(arguments.id.group);
  if (!group.ok()) return group.status();
  if (!arguments.id.entity) return NotOneSession();
  return Describe(client, *group, *arguments.id.entity, arguments.draw, arguments.options);
}

absl::StatusOr<Report> Run(const Client& client, const SessionMoveArguments& arguments) {
  if (!arguments.start && !arguments.goal) {
    return absl::InvalidArgumentError("nothing to move; add --start or --goal");
  }
  absl::StatusOr<SessionGroup> group = client.AttachGroup(arguments.id.group);
  if (!group.ok()) return group.status();
  if (!arguments.id.entity) return NotOneSession();
  const uint64_t entity = *arguments.id.entity;
  TickBuilder tick;
  if (arguments.start) tick.MoveStart(entity, *arguments.start);
  if (arguments.goal) tick.MoveGoal(entity, *arguments.goal);
  return TickAndDescribe(client, *group, tick, entity, arguments.draw);
}

absl::StatusOr<Report> Run(const Client& client, const SessionCloseArguments& arguments) {
  absl::StatusOr<SessionGroup> group = client.AttachGroup(arguments.id.group);
  if (!group.ok()) return group.status();
  const std::optional<uint64_t> entity = arguments.id.entity;
  const absl::Status status = entity && entity != kOwnEntity
                                  ? group->Tick(TickBuilder().Close(*entity)).status()
                                  : group->Close();
  if (!status.ok()) return status;
  return EndReport(arguments.id, GroupEnd::kClosed);
}

}  // namespace keiro::cli
