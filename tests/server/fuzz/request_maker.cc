#include "tests/server/fuzz/request_maker.h"

#include <algorithm>
#include <array>
#include <limits>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "server/maze/features.h"

namespace keiro::fuzz {
namespace {

using google::protobuf::Message;
using google::protobuf::Reflection;
using Reals = std::numeric_limits<double>;

// Without these a request is refused at once.
constexpr auto kUsualFields = std::to_array<std::string_view>(
    {"area",  "cells",   "changes", "connections", "cost",    "from",     "goal",    "goals",
     "group", "id",      "ids",     "map",         "name",    "new_name", "options", "origin",
     "query", "rows",    "start",   "starts",      "subject", "terrain",  "to",      "weight",
     "x",     "xy",      "y",       "cell",        "chasers", "explorer", "feature", "game",
     "least", "pursuit", "ranges",  "recipe",      "room",    "setup",    "target",  "ticks"});

constexpr auto kIdFields = std::to_array<std::string_view>(
    {"explorer", "game", "group", "page_token", "pursuit", "upload_id"});

constexpr auto kEdgeIntegers =
    std::to_array<uint64_t>({31, 32, 33, 255, 256, 65'535, 65'536, 1 << 24, INT32_MAX - 1,
                             INT32_MAX, uint64_t{1} << 31, (uint64_t{1} << 31) + 1, UINT32_MAX,
                             INT64_MAX, uint64_t{1} << 63, UINT64_MAX - 1, UINT64_MAX});

constexpr std::array kEdgeReals = {-1.0,
                                   -0.0,
                                   0.001,
                                   0.0004,
                                   999'999.999,
                                   1e5,
                                   1e6,
                                   3e9,
                                   1e19,
                                   -1e19,
                                   1e154,
                                   Reals::max(),
                                   Reals::lowest(),
                                   Reals::denorm_min(),
                                   Reals::infinity(),
                                   -Reals::infinity(),
                                   Reals::quiet_NaN()};

constexpr std::string_view kTerrains = "..........##GSTW";

}  // namespace

int RequestMaker::Below(size_t count) {
  if (exhausted()) return 0;
  const auto byte = static_cast<uint8_t>(bytes_.front());
  bytes_.remove_prefix(1);
  return static_cast<int>(byte % count);
}

void RequestMaker::Fill(Message& request) {
  items_ = OneOf(std::array{1, 1, 2, 3, 4, 12});
  side_ = OneOf(std::array{12, 12, 12, 4, 16, 64});
  FillFields(request);
}

void RequestMaker::FillFields(Message& message) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  for (int i = 0; i < type.real_oneof_decl_count(); ++i) {
    const google::protobuf::OneofDescriptor& choice = *type.oneof_decl(i);
    if (!Seldom()) AddValue(message, *choice.field(Below(choice.field_count())));
  }
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    if (field.real_containing_oneof() != nullptr) continue;
    for (int count = CountOf(field); count > 0; --count) AddValue(message, field);
  }
}

int RequestMaker::CountOf(const Field& field) {
  // A maze needs its width, and a tick is seldom valid both in its changes and in the rest.
  const bool is_exception = field.full_name() == "keiro.v1.MazeRecipe.width" ||
                            field.full_name() == "keiro.v1.TickRequest.changes";
  const bool usual = (std::ranges::count(kUsualFields, field.name()) > 0 &&
                      field.type() != Field::TYPE_BYTES) != is_exception;
  if (Below(256) >= (usual ? 250 : 192) ? usual : !usual) return 0;
  if (!field.is_repeated()) return 1;
  if (Seldom()) return Below(20);
  if (field.name() == "xy") return 2 * items_;
  if (field.name() == "rows") return side_;
  return field.is_packable() ? items_ : 1 + Below(3);
}

void RequestMaker::AddValue(Message& message, const Field& field) {
  const Reflection& on = *message.GetReflection();
  const auto put = [&](auto add, auto set, auto value) {
    (on.*(field.is_repeated() ? add : set))(&message, &field, value);
  };
  const auto integer = [&] { return Integer(field.name()); };
  switch (field.cpp_type()) {
    case Field::CPPTYPE_INT32:
      return put(&Reflection::AddInt32, &Reflection::SetInt32, static_cast<int32_t>(integer()));
    case Field::CPPTYPE_INT64:
      return put(&Reflection::AddInt64, &Reflection::SetInt64, static_cast<int64_t>(integer()));
    case Field::CPPTYPE_UINT32:
      return put(&Reflection::AddUInt32, &Reflection::SetUInt32, static_cast<uint32_t>(integer()));
    case Field::CPPTYPE_UINT64:
      return put(&Reflection::AddUInt64, &Reflection::SetUInt64, integer());
    case Field::CPPTYPE_DOUBLE:
      return put(&Reflection::AddDouble, &Reflection::SetDouble, Real());
    case Field::CPPTYPE_FLOAT:
      return put(&Reflection::AddFloat, &Reflection::SetFloat, static_cast<float>(Real()));
    case Field::CPPTYPE_BOOL:
      return put(&Reflection::AddBool, &Reflection::SetBool, true);
    case Field::CPPTYPE_ENUM:
      return put(&Reflection::AddEnumValue, &Reflection::SetEnumValue,
                 Seldom() ? static_cast<int>(integer()) : Below(field.enum_type()->value_count()));
    case Field::CPPTYPE_STRING:
      return put(&Reflection::AddString, &Reflection::SetString, Text(field));
    case Field::CPPTYPE_MESSAGE:
      return FillFields(*(field.is_repeated() ? on.AddMessage(&message, &field)
                                              : on.MutableMessage(&message, &field)));
  }
}

uint64_t RequestMaker::Integer(const std::string& name) {
  if (Seldom()) return OneOf(kEdgeIntegers);
  if (absl::EndsWith(name, "version")) return Below(2) == 0 ? 0 : version_ - Below(3);
  if (name == "width" && Below(2) == 0) return 2 * Below(side_) + 1;
  if (name == "moves") return OneOf(std::array{8, 4, 6, 26});
  if (name == "terrain") return OneOf(kTerrains);
  if (name == "x" || name == "y" || name == "xy") return Below(side_);
  if (absl::EndsWith(name, "bytes")) return uint64_t{1} << Below(24);
  if (name == "z" || absl::StartsWith(name, "floor")) return Below(3);
  return OneOf(std::array{1, 1, 1, 2, 2, 3, 0, 4, 10, side_});
}

double RequestMaker::Real() { return Below(8) == 7 ? OneOf(kEdgeReals) : Below(2 * side_) / 2.0; }

std::string RequestMaker::Text(const Field& field) {
  const std::string& name = field.name();
  if (Seldom())
    return OneOf(std::array<std::string, 5>{"", "default", "\n", ".9", std::string(129, 'x')});
  if (name == "rows") return Terrain(side_);
  if (name == "feature") return OneOf(maze::kFeatureNames);
  if (field.type() == Field::TYPE_BYTES) return Terrain(OneOf(std::array{1, 4, side_}));
  if (const auto ids = ids_.find(name); ids != ids_.end()) return OneOf(ids->second);
  if (absl::StrContains(name, "profile") || field.containing_type()->name() == "Profile")
    return OneOf(std::array{"", "", "", "wide", "flier", "walker", "other"});
  return OneOf(std::array{"town", "tower", "plain", "other"});
}

std::string RequestMaker::Terrain(int cells) {
  std::string terrain(cells, '.');
  for (int marks = Below(4); marks > 0; --marks) terrain[Below(cells)] = OneOf(kTerrains);
  return terrain;
}

void RequestMaker::Learn(const Message& reply) {
  const Reflection& on = *reply.GetReflection();
  std::vector<const Field*> fields;
  on.ListFields(reply, &fields);
  for (const Field* field : fields) {
    const std::string name(absl::StripPrefix(field->name(), "next_"));
    if (field->is_repeated()) continue;
    if (name == "map") Learn(on.GetMessage(reply, field));
    if (name == "version") version_ = on.GetUInt64(reply, field);
    if (std::ranges::count(kIdFields, name) > 0) ids_[name].push_back(on.GetString(reply, field));
  }
}

}  // namespace keiro::fuzz
