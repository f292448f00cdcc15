#pragma once

#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"
#include "server/rpc/admission.h"
#include "server/world/clock.h"

namespace keiro::rpc {

// Logs a call's method and the beginning of its request, but no id that would let a reader
// of the log act for the caller. Of each method, one in ten seconds at most.
void LogSlowCall(absl::string_view method, const google::protobuf::Message& request,
                 const Admission::Outcome& outcome, world::Clock::duration took);

}  // namespace keiro::rpc
