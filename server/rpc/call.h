#pragma once

#include "absl/functional/function_ref.h"

namespace keiro::rpc {

// What a handler may know of a call beside its request, whatever carried it.
struct Call {
  // Whether the caller has gone, its deadline has passed, or the server is stopping. Any thread may
  // ask, and it takes about a microsecond.
  absl::FunctionRef<bool()> abandoned;
};

}  // namespace keiro::rpc
