// Calls over HTTP, by the Connect protocol: https://connectrpc.com/docs/protocol

#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/rpc/api.h"
#include "server/transport/http_exchange.h"

namespace keiro::transport {

// Whether the caller may make a request.
using Authorizer = absl::FunctionRef<absl::Status(const rpc::Message* request)>;

// Reads the body of a POST, runs `method` if `authorize` agrees, and replies. A stream asks again
// before each message, since a token may be withdrawn, and ends once `stopping`.
void ServeConnectCall(Exchange& exchange, const rpc::Method& method, Authorizer authorize,
                      absl::FunctionRef<bool()> stopping);

// Replies with an error as a unary call does, under the HTTP status of its code unless one is
// given.
void ReplyError(Exchange& exchange, const absl::Status& error,
                std::optional<int> http_status = std::nullopt);

}  // namespace keiro::transport
