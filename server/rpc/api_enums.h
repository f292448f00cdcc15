// The engine's enums list the same values as the API's, less the unspecified one that comes first.

#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/generated_enum_reflection.h"
#include "server/grid/status_macros.h"

namespace keiro::rpc {

template <typename To, typename From>
constexpr To ToApi(From value) {
  return static_cast<To>(static_cast<int>(value) + 1);
}

template <typename To, typename From>
constexpr To FromApi(From value) {
  return static_cast<To>(static_cast<int>(value) - 1);
}

inline absl::Status UnknownValue(const char* field, int value) {
  return absl::InvalidArgumentError(absl::StrFormat("`%s` is %d, which is unknown", field, value));
}

// Fails on a value that this server does not know, which a newer client may send.
template <typename Enum>
absl::Status CheckKnown(const char* field, Enum value) {
  static const auto& known = *google::protobuf::GetEnumDescriptor<Enum>();
  return known.FindValueByNumber(value) != nullptr ? absl::OkStatus() : UnknownValue(field, value);
}

// The engine's value for a field, or `usual` if that is unspecified.
template <typename To, typename From>
absl::StatusOr<To> FromApi(const char* field, From value, To usual) {
  KEIRO_RETURN_IF_ERROR(CheckKnown(field, value));
  return value == 0 ? usual : FromApi<To>(value);
}

}  // namespace keiro::rpc
