// What a failed call means, and how it is put to the user. Internal to the library.
//
// gRPC tells the causes of a broken connection apart only in its messages, so they are read here
// and nowhere else.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "grpcpp/support/status.h"
#include "keiro/client_options.h"

namespace keiro {

// Whether the call failed for want of a connection, so that no server or proxy saw it.
bool IsUnsent(const grpc::Status& status);

// The error of a call that the library did not itself cancel. One that a dying server or proxy cut
// off is UNAVAILABLE, whatever gRPC made of it. `answered` is whether the address ever has.
absl::Status ToError(const grpc::Status& status, const std::string& address,
                     const ClientOptions& options, bool answered);

}  // namespace keiro
