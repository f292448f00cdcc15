#include "client/formats/tmx.h"

#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/formats/document.h"
#include "client/formats/text_file.h"
#include "nlohmann/json.hpp"
#include "pugixml.hpp"

namespace keiro::formats {
namespace {

// Finds whether a document nests too deeply for the recursion below.
struct DepthGauge : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return depth() < kMaxNesting; }
};

std::string AttributeOf(pugi::xml_node element, absl::string_view name, const char* otherwise) {
  const pugi::xml_attribute found = element.find_attribute(
      [&](pugi::xml_attribute own) { return absl::EqualsIgnoreCase(own.name(), name); });
  return found.as_string(otherwise);
}

// From "X,Y X,Y ...".
nlohmann::json RestatePoints(const std::string& text) {
  nlohmann::json points = nlohmann::json::array();
  for (const auto point : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> at = absl::StrSplit(point, absl::MaxSplits(',', 1));
    points.push_back({{"x", at.first}, {"y", at.second}});
  }
  return points;
}

// Adds the attributes and the children of `element` to `object`.
void Restate(pugi::xml_node element, nlohmann::json& object) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    object[absl::AsciiStrToLower(attribute.name())] = attribute.value();
  }
  const std::string own_name = absl::AsciiStrToLower(element.name());
  const bool holds_tiles = own_name == "data" || own_name == "chunk";
  std::string text;
  for (const pugi::xml_node child : element.children()) {
    const std::string name = absl::AsciiStrToLower(child.name());
    const auto append_to = [&](const char* key) -> nlohmann::json& {
      if (!object[key].is_array()) object[key] = nlohmann::json::array();
      nlohmann::json& item = object[key].emplace_back(nlohmann::json::object());
      Restate(child, item);
      return item;
    };
    if (child.type() != pugi::node_element) {
      text += child.value();
    } else if (name == "tile" && holds_tiles) {
      absl::StrAppend(&text, AttributeOf(child, "gid", "0"), ",");
    } else if (name == "data" || name == "properties") {
      Restate(child, object);
    } else if (name == "objectgroup" && own_name == "tile") {
      Restate(child, object["objectgroup"] = nlohmann::json::object());
    } else if (name == "layer" || name == "group" || name == "objectgroup") {
      append_to("layers")["type"] = name == "layer" ? "tilelayer" : name;
    } else if (name == "polygon" || name == "polyline") {
      object[name] = RestatePoints(AttributeOf(child, "points", ""));
    } else if (name == "ellipse" || name == "text") {
      object[name] = true;
    } else if (name == "property") {
      append_to("properties");
    } else if (name == "tileset" || name == "tile" || name == "chunk" || name == "object") {
      append_to((name + "s").c_str());
    }
  }
  if (holds_tiles) object["data"] = std::move(text);
  if (own_name == "property" && !object.contains("value")) object["value"] = element.text().get();
}

}  // namespace

bool IsXml(absl::string_view text) {
  const size_t first = text.find_first_of("<{[");
  return first != absl::string_view::npos && text[first] == '<';
}

absl::StatusOr<nlohmann::json> ParseTmx(absl::string_view file, absl::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (parsed.status != pugi::status_ok) {
    return ErrorAt(file, LineAt(text, parsed.offset),
                   absl::StrCat("bad XML: ", parsed.description()));
  }
  if (DepthGauge gauge; !document.traverse(gauge)) {
    return ErrorIn(file, absl::StrCat("it nests over ", kMaxNesting, " deep"));
  }
  nlohmann::json root = nlohmann::json::object();
  Restate(document.document_element(), root);
  root["type"] = document.document_element().name();
  return root;
}

}  // namespace keiro::formats
