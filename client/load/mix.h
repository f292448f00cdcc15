// The kinds of request in a mix, and their shares of it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "keiro/v1/path_service.pb.h"

namespace keiro::load {

enum Kind { kUnary, kBatch, kStream, kSession, kEdit };

template <typename T>
using ByKind = std::array<T, kEdit + 1>;

inline constexpr ByKind<Kind> kKinds = {kUnary, kBatch, kStream, kSession, kEdit};
inline constexpr ByKind<const char*> kKindNames = {"unary", "batch", "stream", "session", "edit"};

struct Mix {
  ByKind<uint32_t> weights = {45, 5, 45, 4, 1};  // Not all 0.

  // The kind of the request with this number. Any stretch of requests holds each kind's share.
  Kind KindOf(uint64_t request) const;
};

// KIND[=WEIGHT],... where a weight left out is 1, and a kind left out has none. Nothing if `text`
// has another form, repeats a kind or leaves nothing to send.
std::optional<Mix> ParseMix(absl::string_view text);

struct MixOptions {
  double rate = 0;  // Requests a second, or 0 for full speed.
  Mix mix;
  uint32_t clients = 4;  // Each is a thread with a connection, and has one request in flight.
  uint32_t batch_size = 64;
  uint32_t sessions = 100;  // In each client's group.
  int range = 0;            // As in Trips.
  v1::PathOptions search;
  bool skip_wait = false;  // Begins before the indexes are built.
};

}  // namespace keiro::load
