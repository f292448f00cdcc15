#include "limit_flags.h"

#include "server/rpc/log.h"

#include <functional>

#include "absl/strings/str_cat.h"

namespace keiro {

void DefineLimitFlags(CLI::App& app, LimitFlags& flags) {
  const auto add_size = [&](const char* flag, const char* variable, size_t& bytes,
                            const char* help) {
    return app.add_option(flag, bytes, help)
        ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
        ->type_name("SIZE")
        ->envname(variable)
        ->default_str(absl::StrCat(bytes >> 30, "GiB"));
  };
  add_size("--memory", "KEIRO_MEMORY", flags.memory_bytes,
           "The most memory for everything. By default, 80% of the control group's limit or of the "
           "machine's")
      ->default_str("")
      ->check(CLI::Range(size_t{64} << 20, size_t{1} << 50).description(""));
  add_size("--index-memory", "KEIRO_INDEX_MEMORY", flags.world.index_bytes,
           "The most memory for the indexes of all maps");
  add_size("--session-memory", "KEIRO_SESSION_MEMORY", flags.world.session_bytes,
           "The most memory for all sessions");

  const auto add_count = [&](const char* flag, const char* variable, int& count, int least,
                             int most, const char* help) {
    app.add_option(flag, count, help)
        ->type_name("COUNT")
        ->envname(variable)
        ->capture_default_str()
        ->check(CLI::Range(least, most).description(""));
  };
  rpc::AdmissionOptions& admission = flags.api.admission;
  add_count("--cores", "KEIRO_CORES", admission.cores, 1, 1024,
            "How many long calls compute at once");
  add_count("--queue", "KEIRO_QUEUE", admission.queue_per_core, 1, 1024,
            "How many more may wait, for each core, before calls are shed");
  add_count("--max-calls", "KEIRO_MAX_CALLS", admission.most_calls, 2, 2000,
            "The most calls in progress, less watches. Half of them may change maps or sessions");
  app.add_option("--slow-seconds", flags.api.slow_seconds, "Log the calls that take longer")
      ->type_name("SECONDS")
      ->envname("KEIRO_SLOW_SECONDS")
      ->capture_default_str()
      ->check(CLI::Range(0.0, 86'400.0).description(""));
}

world::WorldOptions WorldOptionsOf(const LimitFlags& flags, rpc::Metrics& metrics) {
  world::SetTotalMemory(flags.memory_bytes);
  world::WorldOptions options = flags.world;
  options.on_store_failure = [](const absl::Status& status) {
    rpc::LogSeldom("store", rpc::LogLevel::kError, "the store failed", {{"why", status.message()}});
  };
  options.on_index_job = std::bind_front(&rpc::Metrics::RecordIndexJob, &metrics);
  options.on_session_update = std::bind_front(&rpc::Metrics::RecordSessionUpdate, &metrics);
  options.on_commit = std::bind_front(&rpc::Metrics::RecordCommit, &metrics);
  return options;
}

rpc::ApiOptions ApiOptionsOf(const LimitFlags& flags) { return flags.api; }

}  // namespace keiro
