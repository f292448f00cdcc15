#include "server/transport/library_logs.h"

#include <grpc/support/log.h>

#include <string>

#include "absl/strings/str_cat.h"
#include "google/protobuf/stubs/common.h"
#include "google/protobuf/stubs/logging.h"
#include "server/rpc/log.h"

namespace keiro::transport {
namespace {

// Each line of a library has its own allowance, so a flood from one hides no failed assertion.
void LogFromLibrary(const char* message, absl::string_view file, int line, absl::string_view text) {
  const std::string source = absl::StrCat(file.substr(file.rfind('/') + 1), ":", line);
  rpc::LogSeldom(source, rpc::LogLevel::kWarning, message, {{"error", text}, {"source", source}});
}

}  // namespace

void CaptureLibraryLogs() {
  gpr_set_log_verbosity(GPR_LOG_SEVERITY_ERROR);
  gpr_set_log_function([](gpr_log_func_args* entry) {
    if (entry->severity == GPR_LOG_SEVERITY_ERROR)
      LogFromLibrary("gRPC reported an error", entry->file, entry->line, entry->message);
  });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel level, const char* file, int line, const std::string& text) {
        if (level >= google::protobuf::LOGLEVEL_ERROR)
          LogFromLibrary("protobuf reported an error", file, line, text);
      });
}

}  // namespace keiro::transport
