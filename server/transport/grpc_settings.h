// The limits and the credentials of the gRPC port.

#pragma once

#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server_builder.h>

#include <memory>

#include "server/transport/grpc_server.h"
#include "server/transport/security.h"

namespace keiro::transport {

// Each call in progress, and each open stream, holds a thread. Past this gRPC refuses new ones.
inline constexpr int kMaxGrpcThreads = 4096;
// So that streams leave threads for the calls that end them.
inline constexpr int kMaxGrpcStreams = kMaxGrpcThreads / 2;

void SetLimits(const GrpcOptions& options, grpc::ServerBuilder& builder);

std::shared_ptr<grpc::ServerCredentials> CredentialsOf(const Security& security);

}  // namespace keiro::transport
