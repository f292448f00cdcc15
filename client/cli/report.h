#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "nlohmann/json.hpp"

namespace keiro::cli {

using Json = nlohmann::ordered_json;

enum class ExitCode { kSuccess = 0, kNo = 1, kError = 2 };

constexpr ExitCode YesIf(bool yes) { return yes ? ExitCode::kSuccess : ExitCode::kNo; }

// What a command has to say, for scripts and for people. Only those that watch or sync print
// any themselves.
struct Report {
  Json json;         // Null if there is nothing to say.
  std::string text;  // Whole lines.
  ExitCode exit_code = ExitCode::kSuccess;
};

// An answer of "yes" or "no" on one version of a map: one line of text, and JSON with the version.
Report AnswerReport(bool yes, const std::string& text, uint64_t version);

// Writes one form of `report` to standard output, and flushes it. Thread-safe.
absl::Status Print(const Report& report, bool json);

// Writes an error to standard error.
void Complain(absl::string_view message);

// Makes SIGINT and SIGTERM end the process with success, for a command that prints until then.
void ExitOnInterrupt();

}  // namespace keiro::cli
