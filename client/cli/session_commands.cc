// `keiro session open`, `show`, `move` and `close`
#include <optional>

#include "client/cli/commands.h"
#include "client/cli/drawing.h"
#include "client/cli/options.h"
#include "client/cli/path_report.h"
#include "client/cli/session_report.h"

namespace keiro::cli {
namespace {

// What to tell of a session.
struct SessionView {
  bool json = false;
  ReadOptions shown;
  // For the drawing. Only `open` knows these: the server reports one goal, and no terms.
  Goals goals;
  v1::Terms terms;
};

struct SessionOpenArguments : SessionView {
  std::string map;
  Cell start;
  GroupOptions options;
};

struct SessionShowArguments : SessionView {
  SessionId id;
};

struct SessionMoveArguments : SessionView {
  SessionId id;
  std::optional<Cell> start;
  std::optional<Cell> goal;
};

absl::Status NotOneSession() {
  return absl::InvalidArgumentError("ID names a whole group; name one session, as GROUP:ENTITY");
}

// Reads a session and counts its paths.
absl::StatusOr<Report> Describe(const Client& client, const SessionGroup& group, uint64_t entity,
                                const SessionView& view) {
  std::optional<Canvas> canvas = view.json ? std::nullopt : Canvas::Read(client, group.map());
  ReadOptions asked = view.shown;
  asked.count = true;
  if (canvas) asked.cells = asked.choke_points = true;
  const absl::StatusOr<v1::ReadSessionResponse> answer = group.Read(entity, asked);
  if (!answer.ok()) return answer.status();

  Report report = SessionReport(group.id(), *answer, view.shown, HasFloors(client, group.map()));
  if (canvas && canvas->version() == answer->version()) {
    const v1::Session& session = answer->session();
    Goals goals = view.goals;
    goals.cells.push_back(FromProto(session.goal()));
    MarkAvoided(view.terms, *canvas);
    MarkRoute(FromProto(session.start()), goals, session.path(), *canvas, answer->set());
    report.text.insert(0, canvas->Draw());
  }
  return report;
}

absl::StatusOr<Report> TickAndDescribe(const Client& client, SessionGroup& group,
                                       const TickBuilder& tick, uint64_t entity,
                                       const SessionView& view) {
  if (absl::Status status = group.Tick(tick).status(); !status.ok()) return status;
  return Describe(client, group, entity, view);
}

absl::StatusOr<Report> RunSessionOpen(const Client& client, const SessionOpenArguments& arguments) {
  absl::StatusOr<SessionGroup> group = client.OpenGroup(arguments.map, arguments.options);
  if (!group.ok()) return group.status();
  TickBuilder tick;
  tick.OpenToAny(kOwnEntity, arguments.start, arguments.goals, arguments.terms);
  absl::StatusOr<Report> report = TickAndDescribe(client, *group, tick, kOwnEntity, arguments);
  if (!report.ok()) group->Close().IgnoreError();  // Nobody will learn its id.
  return report;
}

absl::StatusOr<Report> RunSessionShow(const Client& client, const SessionShowArguments& arguments) {
  const absl::StatusOr<SessionGroup> group = client.AttachGroup(arguments.id.group);
  if (!group.ok()) return group.status();
  if (!arguments.id.entity) return NotOneSession();
  return Describe(client, *group, *arguments.id.entity, arguments);
}

absl::StatusOr<Report> RunSessionMove(const Client& client, const SessionMoveArguments& arguments) {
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
  return TickAndDescribe(client, *group, tick, entity, arguments);
}

absl::StatusOr<Report> RunSessionClose(const Client& client, const SessionId& id) {
  absl::StatusOr<SessionGroup> group = client.AttachGroup(id.group);
  if (!group.ok()) return group.status();
  const absl::Status status = id.entity && id.entity != kOwnEntity
                                  ? group->Tick(TickBuilder().Close(*id.entity)).status()
                                  : group->Close();
  if (!status.ok()) return status;
  return EndReport(id, GroupEnd::kClosed);
}

void AddSessionId(const Command& command, SessionId& id) {
  command
      .AddParsed("ID", kSessionForm, "The id from `session open`, or a game's own", ParseSessionId,
                 Into(id))
      .Required();
}

void AddSessionOpen(const Command& session) {
  const Command command =
      session.AddCommand("open", "Open a session, and print its id",
                         {"keiro session open town 1,1 7,3 --moves 4",
                          "keiro session open town 1,1 7,3 8,0 --within 2 --partial"});
  auto& arguments = command.Bind(RunSessionOpen);
  AddName(command, arguments.map);
  AddCell(command, "START", "Where the unit is", arguments.start);
  AddGoals(command, arguments.goals);
  AddWhole<uint32_t>(command, "--idle-seconds",
                     "Expire after this long unused and unwatched; 300 by default",
                     arguments.options.idle_seconds);
  AddProfile(command, arguments.options.profile);
  AddTerms(command, arguments.terms);
  command.NoteJson(arguments.json);
}

void AddSessionShow(const Command& session) {
  const Command command =
      session.AddCommand("show", "Describe a session, and draw its set if the map fits",
                         {"keiro session show $id --choke-points --alternatives 3"});
  auto& arguments = command.Bind(RunSessionShow);
  AddSessionId(command, arguments.id);
  command.AddFlag("--cells", "List the cells on any shortest path", arguments.shown.cells);
  command.AddFlag("--choke-points", "List the cells on every one", arguments.shown.choke_points);
  AddWhole<uint32_t>(command, "--alternatives", "List up to this many different ones",
                     arguments.shown.alternatives);
  command.NoteJson(arguments.json);
}

void AddSessionMove(const Command& session) {
  const Command command = session.AddCommand("move", "Move a session's start, its goal or both",
                                             {"keiro session move $id --start 2,1"});
  auto& arguments = command.Bind(RunSessionMove);
  AddSessionId(command, arguments.id);
  command.AddParsed("--start", kCellForm, "Where the unit now is", ParseCell,
                    Into(arguments.start));
  command.AddParsed("--goal", kCellForm, "Where it is now going, in place of all its goals",
                    ParseCell, Into(arguments.goal));
  command.NoteJson(arguments.json);
}

}  // namespace

void AddSessionCommands(const Command& session) {
  AddSessionOpen(session);
  AddSessionShow(session);
  AddSessionMove(session);
  const Command close =
      session.AddCommand("close", "Close a session, or a whole group", {"keiro session close $id"});
  AddSessionId(close, close.Bind(RunSessionClose));
}

}  // namespace keiro::cli
