// The server's log: one line on standard error for each event.
//
// A message is a fixed phrase, and what varies goes in fields. Both are escaped, so no text of a
// caller's can forge a line or reach a terminal as a control code. Thread-safe.
//
//   Log(LogLevel::kWarning, "slow call", {{"map", name}, {"seconds", 1.5}});

#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <variant>

#include "absl/strings/string_view.h"

namespace keiro::rpc {

enum class LogLevel { kDebug, kInfo, kWarning, kError };

// kAuto is text on a terminal, and JSON elsewhere.
enum class LogFormat { kAuto, kJson, kText };

// It does not own its strings. The names "time", "level" and "message" are taken.
struct LogField {
  LogField(const char* key, absl::string_view text) : name(key), value(text) {}
  LogField(const char* key, std::integral auto number)
      : name(key), value(static_cast<int64_t>(number)) {}
  LogField(const char* key, double number) : name(key), value(number) {}

  const char* name;
  std::variant<absl::string_view, int64_t, double> value;
};

void Log(LogLevel level, absl::string_view message, std::initializer_list<LogField> fields = {});

// For events that callers can cause at will. Of each `kind`, of which there must be few, it writes
// one line in ten seconds at most, and the field "suppressed" counts those left out before it.
void LogSeldom(absl::string_view kind, LogLevel level, absl::string_view message,
               std::initializer_list<LogField> fields = {});

struct LogOptions {
  LogFormat format = LogFormat::kAuto;
  LogLevel level = LogLevel::kInfo;  // The least that is written.
};

// Call it before any other thread starts.
void ConfigureLog(const LogOptions& options);

}  // namespace keiro::rpc
