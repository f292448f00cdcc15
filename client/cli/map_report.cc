#include "client/cli/map_report.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/enum_names.h"
#include "client/cli/path_report.h"
#include "client/formats/printable.h"

namespace keiro::cli {
namespace {

constexpr int kLinksShown = 20;

std::string TerrainName(const v1::TerrainRule& rule) {
  const auto terrain = static_cast<char>(rule.terrain());
  if (formats::IsPrintable(terrain)) return {terrain};
  return absl::StrFormat("0x%02X", rule.terrain());
}

// Only what the profile sets.
Json ProfileJson(const v1::Profile& profile) {
  Json json = Json::object();
  if (profile.moves() != 0) json["moves"] = profile.moves();
  if (profile.corners() != v1::CORNERS_UNSPECIFIED) json["corners"] = Keyword(profile.corners());
  if (profile.size() != 0) json["size"] = profile.size();
  if (profile.has_walking()) {
    const v1::Walking& walking = profile.walking();
    json["walking"] = {
        {"height", walking.height()}, {"step_up", walking.step_up()}, {"drop", walking.drop()}};
  }
  Json& terrains = json["terrains"] = Json::object();
  for (const v1::TerrainRule& rule : profile.terrains()) {
    terrains[TerrainName(rule)] = rule.blocked() ? Json("blocked") : Json(rule.weight());
  }
  return json;
}

// The name and the value of each rule that the profile sets.
std::vector<std::pair<std::string, std::string>> RuleTexts(const v1::Profile& profile) {
  std::vector<std::pair<std::string, std::string>> rules;
  if (profile.moves() != 0) rules.emplace_back("moves", absl::StrCat(profile.moves()));
  if (profile.corners() != v1::CORNERS_UNSPECIFIED)
    rules.emplace_back("corners", Keyword(profile.corners()));
  if (profile.size() != 0) rules.emplace_back("size", absl::StrCat(profile.size()));
  if (profile.has_walking()) {
    const v1::Walking& walking = profile.walking();
    rules.emplace_back("walking",
                       absl::StrCat(walking.height(), ",", walking.step_up(), ",", walking.drop()));
  }
  const auto append = [](std::string* text, const v1::TerrainRule& rule) {
    absl::StrAppend(text, TerrainName(rule), "=",
                    rule.blocked() ? "blocked" : absl::StrFormat("%.10g", rule.weight()));
  };
  if (!profile.terrains().empty())
    rules.emplace_back("terrains", absl::StrJoin(profile.terrains(), " ", append));
  return rules;
}

Json FrameJson(const v1::Map& map) {
  if (!map.has_frame()) return {};
  const auto pair = [](const v1::Vector& vector) { return Json{vector.x(), vector.y()}; };
  const v1::Frame& frame = map.frame();
  return {{"origin", pair(frame.origin())},
          {"column", pair(frame.column())},
          {"row", pair(frame.row())}};
}

std::string FrameText(const v1::Frame& frame) {
  const auto pair = [](const v1::Vector& own) {
    return absl::StrFormat("%.10g,%.10g", own.x(), own.y());
  };
  return absl::StrFormat("origin %s, column %s, row %s", pair(frame.origin()), pair(frame.column()),
                         pair(frame.row()));
}

Json LinkJson(const v1::Link& link, bool floors) {
  return {{"id", link.id()},
          {"from", ToJson(FromProto(link.from()), floors)},
          {"to", ToJson(FromProto(link.to()), floors)},
          {"cost", link.cost()},
          {"both_ways", link.both_ways()},
          {"profiles", std::vector(link.profiles().begin(), link.profiles().end())}};
}

std::string LinkText(const v1::Link& link, bool floors) {
  return absl::StrFormat(
      "%s: %s %s %s, cost %.10g%s%s", link.id(), ToText(FromProto(link.from()), floors),
      link.both_ways() ? "<->" : "->", ToText(FromProto(link.to()), floors), link.cost(),
      link.profiles().empty() ? "" : ", for ", absl::StrJoin(link.profiles(), ", "));
}

}  // namespace

std::string SizeText(const v1::Map& map) {
  return absl::StrCat(map.width(), "x", map.height(),
                      map.depth() > 1 ? absl::StrCat("x", map.depth()) : "");
}

Report MapReport(const v1::Map& map) {
  Json profiles = Json::object();
  for (const v1::Profile& profile : map.profiles()) profiles[profile.name()] = ProfileJson(profile);
  const v1::Indexes& indexes = map.indexes();
  return {{{"name", map.name()},
           {"width", map.width()},
           {"height", map.height()},
           {"depth", map.depth()},
           {"version", map.version()},
           {"frame", FrameJson(map)},
           {"profile", ProfileJson(map.profile())},
           {"profiles", profiles},
           {"obstacles", map.obstacles()},
           {"links", map.links()},
           {"lease_seconds", map.lease_seconds()},
           {"ephemeral", map.ephemeral()},
           {"indexes",
            {{"ready", indexes.ready()},
             {"bytes", indexes.bytes()},
             {"landmarks", indexes.landmarks()},
             {"labels", indexes.labels()}}}},
          absl::StrFormat("%s: %s, version %d%s\n", map.name(), SizeText(map), map.version(),
                          map.ephemeral() ? ", ephemeral" : "")};
}

void NoteRepeated(bool repeated, Report& report) {
  report.json["repeated"] = repeated;
  if (repeated) report.text += "repeated: a request with this id had already been applied\n";
}

Report FullMapReport(const v1::Map& map, v1::ListLinksResponse links) {
  Report report = MapReport(map);
  const auto add_line = [&](absl::string_view label, const absl::AlphaNum& value) {
    absl::StrAppendFormat(&report.text, "%-11s%s\n", label, value.Piece());
  };
  add_line("depth", map.depth());
  if (map.has_frame()) add_line("frame", FrameText(map.frame()));
  for (const auto& [rule, value] : RuleTexts(map.profile())) add_line(rule, value);
  for (const v1::Profile& profile : map.profiles()) {
    const std::string rules = absl::StrJoin(RuleTexts(profile), ", ", absl::PairFormatter(" "));
    add_line("profile",
             absl::StrCat(profile.name(), ": ", rules.empty() ? "as the default" : rules));
  }
  add_line("obstacles", map.obstacles());

  add_line("links", links.links_size());
  std::sort(links.mutable_links()->pointer_begin(), links.mutable_links()->pointer_end(),
            [](const v1::Link* a, const v1::Link* b) { return a->id() < b->id(); });
  Json& list = report.json["link_list"] = Json::array();
  for (const v1::Link& link : links.links()) {
    if (list.size() < kLinksShown) add_line("link", LinkText(link, map.depth() > 1));
    list.push_back(LinkJson(link, map.depth() > 1));
  }
  if (list.size() > kLinksShown) add_line("", "and more, which --json lists");

  add_line("lease",
           map.lease_seconds() == 0 ? "none" : absl::StrCat(map.lease_seconds(), " seconds"));
  const v1::Indexes& indexes = map.indexes();
  add_line("indexes",
           absl::StrFormat("%s, %d landmarks, %s, %d bytes", indexes.ready() ? "ready" : "building",
                           indexes.landmarks(), indexes.labels() ? "hub labels" : "no hub labels",
                           indexes.bytes()));
  return report;
}

}  // namespace keiro::cli
