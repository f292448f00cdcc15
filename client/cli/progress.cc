#include "client/cli/progress.h"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "absl/strings/str_format.h"

namespace keiro::cli {

Progress::Progress(std::string text) : text_(std::move(text)) {
  if (isatty(STDERR_FILENO) == 0 || absl::NullSafeStringView(std::getenv("TERM")) == "dumb") return;
  thread_ = std::jthread([this](const std::stop_token& stop) { Show(stop); });
}

void Progress::Set(std::string text) {
  const std::lock_guard lock(mutex_);
  text_ = std::move(text);
}

void Progress::Show(const std::stop_token& stop) {
  constexpr const char* kWipe = "\r\x1b[K";
  constexpr std::chrono::milliseconds kPeriod(500);
  const auto began = std::chrono::steady_clock::now();
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex_);
  bool shown = false;
  while (!stopped.wait_for(lock, stop, kPeriod, [&] { return stop.stop_requested(); })) {
    const auto seconds = (std::chrono::steady_clock::now() - began) / std::chrono::seconds(1);
    std::cerr << absl::StrFormat("%s%s... %d s", kWipe, text_, seconds);
    shown = true;
  }
  if (shown) std::cerr << kWipe;
}

}  // namespace keiro::cli
