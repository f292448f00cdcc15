#include "limit_flags.h"

#include "server/rpc/log.h"

#include <functional>

#include "absl/strings/str_cat.h"

namespace keiro {

void DefineLimitFlags(CLI::App& app, LimitFlags& flags) {
  const auto add_size = [&](const char* flag, const char* variable, size_t& bytes,
                            const char* help) {
    app.add_option(flag, bytes, help)
        ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
        ->type_name("SIZE")
        ->envname(variable)
        ->default_str(absl::StrCat(bytes >> 30, "GiB"));
  };
  add_size("--index-memory", "KEIRO_INDEX_MEMORY", flags.world.index_bytes,
           "The most memory for the indexes of all maps");
  add_size("--session-memory", "KEIRO_SESSION_MEMORY", flags.world.session_bytes,
           "The most memory for all sessions");
}

world::WorldOptions WorldOptionsOf(const LimitFlags& flags, rpc::Metrics& metrics) {
  world::WorldOptions options = flags.world;
  options.on_store_failure = [](const absl::Status& status) {
    rpc::LogSeldom("store", rpc::LogLevel::kError, "the store failed", {{"why", status.message()}});
  };
  options.on_index_job = std::bind_front(&rpc::Metrics::RecordIndexJob, &metrics);
  options.on_session_update = std::bind_front(&rpc::Metrics::RecordSessionUpdate, &metrics);
  return options;
}

rpc::ApiOptions ApiOptionsOf(const LimitFlags& flags) { return flags.api; }

}  // namespace keiro
