#pragma once

#include <string>

#include "nlohmann/json.hpp"

namespace keiro::cli {

using Json = nlohmann::ordered_json;

enum class ExitCode { kSuccess = 0, kNo = 1, kError = 2 };

// What a command has to say, for scripts and for people. Commands print nothing themselves.
struct Report {
  Json json;
  std::string text;  // Whole lines.
  ExitCode exit_code = ExitCode::kSuccess;
};

}  // namespace keiro::cli
