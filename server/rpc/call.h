#pragma once

#include <chrono>

#include "absl/functional/function_ref.h"

namespace keiro::rpc {

class Work;

// How long a server that is stopping lets its calls run before it abandons them.
inline constexpr auto kShutdownGrace = std::chrono::seconds(2);

enum class CallKind {
  kQuery,    // It changes no map, and nothing else until its searching is over.
  kChange,   // It changes a map at its very end, and may wait long, as for a store.
  kWait,     // It changes nothing, and is meant to wait long.
  kSession,  // It may wait as long, and changes what its caller opened as it searches.
  kAudit,    // The same, but on what any caller opened.
  kJob,      // It is meant to compute for long, and streams its results as it goes.
  kWatch,    // It lasts, and mostly waits.
};

// Whether it cannot be interrupted and begun again, and so is shed before it begins or not at all.
constexpr bool RunsOnce(CallKind kind) {
  return kind == CallKind::kSession || kind == CallKind::kAudit || kind == CallKind::kJob;
}

constexpr bool IsMeantToLast(CallKind kind) {
  return kind == CallKind::kWait || kind == CallKind::kJob || kind == CallKind::kWatch;
}

// Indexes are only a cache, and any query may cause them to be built. What a caller opens is its
// own, since nobody else can guess the id.
constexpr bool IsForReaders(CallKind kind) {
  return kind != CallKind::kChange && kind != CallKind::kAudit;
}

// What a handler may know of a call beside its request, whatever carried it.
struct Call {
  // Whether the caller has gone, its deadline has passed, or the server is stopping. Any thread may
  // ask, and it takes about a microsecond.
  absl::FunctionRef<bool()> abandoned;
  Work* work = nullptr;  // Set on its way to the handler.
};

// Sends one message of a stream. False if the caller has gone.
template <typename Response>
using Sender = absl::FunctionRef<bool(const Response&)>;

}  // namespace keiro::rpc
