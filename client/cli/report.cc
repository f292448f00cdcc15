#include "client/cli/report.h"

#include <iostream>
#include <mutex>

namespace keiro::cli {

absl::Status Print(const Report& report, bool json) {
  if (report.json.is_null()) return absl::OkStatus();
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::cout << (json ? report.json.dump() + "\n" : report.text) << std::flush;
  return std::cout ? absl::OkStatus() : absl::DataLossError("cannot write to standard output");
}

}  // namespace keiro::cli
