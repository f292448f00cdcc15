// A replay is a text file with one GameFrame a line, in the JSON of the HTTP API.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "keiro/v1/pursuit_service.pb.h"

namespace keiro::cli {

void AppendToReplay(const v1::GameFrame& frame, std::string& replay);

// Gives `take` each frame, until that fails. `file` is only for the errors.
absl::Status ParseReplay(absl::string_view file, absl::string_view replay,
                         absl::FunctionRef<absl::Status(const v1::GameFrame&)> take);

}  // namespace keiro::cli
