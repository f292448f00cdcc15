// The engine's enums list the same values as the API's, less the unspecified one that comes first.

#pragma once

namespace keiro::rpc {

template <typename To, typename From>
constexpr To ToApi(From value) {
  return static_cast<To>(static_cast<int>(value) + 1);
}

template <typename To, typename From>
constexpr To FromApi(From value) {
  return static_cast<To>(static_cast<int>(value) - 1);
}

}  // namespace keiro::rpc
