// The command's words for the API's enums. They come from the schema, so the two cannot drift
// apart.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/generated_enum_reflection.h"

namespace keiro::cli {

// "OUT_OF_BOUNDS" for PATH_STATUS_OUT_OF_BOUNDS, or the number of a value from a newer server.
template <typename Enum>
std::string ShortName(Enum value) {
  const google::protobuf::EnumDescriptor& type = *google::protobuf::GetEnumDescriptor<Enum>();
  const google::protobuf::EnumValueDescriptor* known = type.FindValueByNumber(value);
  if (known == nullptr) return std::to_string(value);
  const absl::string_view prefix = absl::StripSuffix(type.value(0)->name(), "UNSPECIFIED");
  return std::string(absl::StripPrefix(known->name(), prefix));
}

// "presearch-sides" for ALGORITHM_PRESEARCH_SIDES.
template <typename Enum>
std::string Keyword(Enum value) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(ShortName(value)), {{"_", "-"}});
}

// Every value but UNSPECIFIED.
template <typename Enum>
std::vector<Enum> Choices() {
  const google::protobuf::EnumDescriptor& type = *google::protobuf::GetEnumDescriptor<Enum>();
  std::vector<Enum> values;
  for (int i = 1; i < type.value_count(); ++i) {
    values.push_back(static_cast<Enum>(type.value(i)->number()));
  }
  return values;
}

}  // namespace keiro::cli
