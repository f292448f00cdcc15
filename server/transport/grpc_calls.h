// Whether any gRPC call is in progress in this process, counting each until its reply is written.
//
// A server that is stopping would otherwise wait for its idle clients too, which do not read their
// connections and so do not see that they have been asked to leave.

#pragma once

namespace keiro::transport {

// Call it at most once, and before any gRPC server is made.
void CountGrpcCalls();

// Always false without CountGrpcCalls. Thread-safe.
bool GrpcIsIdle();

}  // namespace keiro::transport
