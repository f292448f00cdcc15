#include "client/cli/report.h"

#include <csignal>
#include <cstdlib>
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
  constexpr auto kMendUtf8 = Json::error_handler_t::replace;  // A file's name may be any bytes.
  std::cout << (json ? report.json.dump(-1, ' ', false, kMendUtf8) + "\n" : report.text)
            << std::flush;
  return std::cout ? absl::OkStatus() : absl::DataLossError("cannot write to standard output");
}

void Complain(absl::string_view message) { std::cerr << absl::StrCat("keiro: ", message, "\n"); }

void ExitOnInterrupt() {
  // Each line is flushed as it is printed, so there is nothing to tidy up.
  for (const int stop : {SIGINT, SIGTERM}) std::signal(stop, [](int) { std::_Exit(0); });
}

}  // namespace keiro::cli
