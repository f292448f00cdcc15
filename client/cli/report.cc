#include "client/cli/report.h"

#include <iostream>
#include <mutex>

#include "absl/strings/str_cat.h"

namespace keiro::cli {

Report AnswerReport(bool yes, const std::string& text, uint64_t version) {
  return {{{"version", version}}, absl::StrCat(text, " (version ", version, ")\n"), YesIf(yes)};
}

absl::Status Print(const Report& report, bool json) {
  if (report.json.is_null()) return absl::OkStatus();
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::cout << (json ? report.json.dump() + "\n" : report.text) << std::flush;
  return std::cout ? absl::OkStatus() : absl::DataLossError("cannot write to standard output");
}

}  // namespace keiro::cli
