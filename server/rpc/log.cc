#include "server/rpc/log.h"

#include <unistd.h>

#include <array>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
#include "nlohmann/json.hpp"
#include "spdlog/logger.h"
#include "spdlog/sinks/stdout_sinks.h"

namespace keiro::rpc {
namespace {

spdlog::level::level_enum SpdlogLevel(LogLevel level) {
  constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                  spdlog::level::err};
  return kLevels[static_cast<size_t>(level)];
}

// As JSON, in ASCII. Bytes that are not UTF-8 become U+FFFD.
std::string LogValue(const nlohmann::json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}
std::string LogValue(absl::string_view text) { return LogValue(nlohmann::json(std::string{text})); }

// For people: escaped as in JSON, but for the quotation marks that errors put around names.
std::string ReadableMessage(absl::string_view message) {
  const std::string quoted = LogValue(message);
  return absl::StrReplaceAll(quoted.substr(1, quoted.size() - 2),
                             {{R"(\\)", R"(\\)"}, {R"(\")", "\""}});
}

class LogWriter {
 public:
  LogWriter() { Configure({}); }

  void Configure(const LogOptions& options) {
    json_ = options.format == LogFormat::kAuto ? isatty(STDERR_FILENO) == 0
                                               : options.format == LogFormat::kJson;
    logger_.set_pattern(json_ ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%v})"
                              : "%Y-%m-%dT%T.%eZ %l: %v",
                        spdlog::pattern_time_type::utc);
    logger_.set_level(SpdlogLevel(options.level));
  }

  void Write(LogLevel level, absl::string_view message, absl::Span<const LogField> fields) {
    if (!logger_.should_log(SpdlogLevel(level))) return;
    std::string line = json_ ? LogValue(message) : ReadableMessage(message);
    for (const LogField& field : fields) {
      const std::string value = std::visit([](auto given) { return LogValue(given); }, field.value);
      absl::StrAppend(&line, json_ ? ",\"" : " ", field.name, json_ ? "\":" : "=", value);
    }
    logger_.log(SpdlogLevel(level), spdlog::string_view_t(line));
  }

 private:
  spdlog::logger logger_{"keiro", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  bool json_ = true;
};

class LogThrottle {
 public:
  // If an event of this kind is due, how many were left out since the last.
  std::optional<int64_t> Admit(absl::string_view kind) {
    const std::lock_guard lock(mutex_);
    Kind& state = kinds_[std::string{kind}];
    const auto now = std::chrono::steady_clock::now();
    if (now < state.due) {
      ++state.suppressed;
      return std::nullopt;
    }
    return std::exchange(state, {now + std::chrono::seconds(10), 0}).suppressed;
  }

 private:
  struct Kind {
    std::chrono::steady_clock::time_point due;
    int64_t suppressed = 0;
  };

  std::mutex mutex_;
  std::map<std::string, Kind> kinds_;
};

// Never destroyed, since gRPC's threads outlive main.
LogWriter& TheLog() {
  static auto* const writer = new LogWriter;
  return *writer;
}

}  // namespace

void Log(LogLevel level, absl::string_view message, std::initializer_list<LogField> fields) {
  TheLog().Write(level, message, fields);
}

void LogSeldom(absl::string_view kind, LogLevel level, absl::string_view message,
               std::initializer_list<LogField> fields) {
  static auto* const throttle = new LogThrottle;
  const std::optional<int64_t> suppressed = throttle->Admit(kind);
  if (!suppressed.has_value()) return;
  std::vector<LogField> all(fields);
  if (*suppressed > 0) all.emplace_back("suppressed", *suppressed);
  TheLog().Write(level, message, all);
}

void ConfigureLog(const LogOptions& options) { TheLog().Configure(options); }

}  // namespace keiro::rpc
