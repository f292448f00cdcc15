#pragma once

namespace keiro::transport {

// Sends the errors of gRPC and protobuf to the server's log, seldom, since callers can cause them.
// Their other messages are dropped whatever the environment asks for, because gRPC's traces show
// tokens. Call it before any other thread starts.
void CaptureLibraryLogs();

}  // namespace keiro::transport
