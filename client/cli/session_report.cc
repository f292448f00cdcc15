#include "client/cli/session_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/path_report.h"

namespace keiro::cli {
namespace {

constexpr uint64_t kSaturatedPaths = uint64_t{1} << 53;

Report TripReport(const std::string& id, const v1::Session& session, uint64_t version,
                  bool floors) {
  Report report = PathReport(session.path(), version);
  report.json.update({{"id", id},
                      {"start", ToJson(FromProto(session.start()), floors)},
                      {"goal", ToJson(FromProto(session.goal()), floors)},
                      {"revision", session.revision()},
                      {"searches", session.searches()}});
  return report;
}

std::string CountText(const v1::PathSet& set) {
  return absl::StrCat(set.paths() < kSaturatedPaths ? absl::StrCat(set.paths())
                                                    : absl::StrFormat("10^%.2f", set.paths_log10()),
                      set.complete() ? "" : " (only part of the set is kept)");
}

const char* Name(GroupEnd end) {
  switch (end) {
    case GroupEnd::kClosed:
      return "CLOSED";
    case GroupEnd::kExpired:
      return "EXPIRED";
    case GroupEnd::kMapDeleted:
      return "MAP_DELETED";
    case GroupEnd::kProfileGone:
      return "PROFILE_GONE";
    case GroupEnd::kLost:
      break;
  }
  return "LOST";
}

}  // namespace

Report SessionReport(const std::string& group, const v1::ReadSessionResponse& answer,
                     const ReadOptions& shown, bool floors) {
  const std::string id = ToText({group, answer.session().id()});
  const v1::PathSet& set = answer.set();
  Report report = TripReport(id, answer.session(), answer.version(), floors);
  const auto add_line = [&](const char* label, const absl::AlphaNum& value) {
    absl::StrAppendFormat(&report.text, "%-14s%s\n", label, value.Piece());
  };
  add_line("id", id);
  add_line("searches", answer.session().searches());
  add_line("paths", CountText(set));
  report.json.update(
      {{"paths", set.paths()}, {"paths_log10", set.paths_log10()}, {"complete", set.complete()}});
  if (shown.cells) {
    add_line("cells", ToText(set.cells()));
    report.json["cells"] = ToJson(set.cells());
  }
  if (shown.choke_points) {
    add_line("choke points", ToText(set.choke_points()));
    report.json["choke_points"] = ToJson(set.choke_points());
  }
  if (shown.alternatives > 0) report.json["alternatives"] = Json::array();
  for (const v1::Cells& alternative : set.alternatives()) {
    add_line("alternative", ToText(alternative));
    report.json["alternatives"].push_back(ToJson(alternative));
  }
  return report;
}

Report ChangeReport(const std::string& group, const v1::Session& session, uint64_t version,
                    bool floors) {
  const std::string id = ToText({group, session.id()});
  const std::string route = ToText(session.path().waypoints());
  return {TripReport(id, session, version, floors).json,
          absl::StrFormat("%s %s (searches %d, version %d)%s%s\n", id, Verdict(session.path()),
                          session.searches(), version, route.empty() ? "" : " ", route)};
}

Report EndReport(const SessionId& id, GroupEnd end) {
  return {{{"id", ToText(id)}, {"status", Name(end)}},
          absl::StrCat(ToText(id), " ", Name(end), "\n")};
}

}  // namespace keiro::cli
