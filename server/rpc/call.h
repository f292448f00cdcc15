#pragma once

#include <chrono>

#include "absl/functional/function_ref.h"

namespace keiro::rpc {

class Work;

// How long a server that is stopping lets its calls run before it abandons them.
inline constexpr auto kShutdownGrace = std::chrono::seconds(2);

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
