#include "lifecycle.h"

#include <sys/resource.h>

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <initializer_list>
#include <mutex>

#include "absl/time/time.h"
#include "server/rpc/log.h"

namespace keiro {
namespace {

using rpc::Log;
using rpc::LogLevel;

constexpr auto kPollInterval = std::chrono::milliseconds(100);

sigset_t SetOf(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

// Takes one of `signals`, or returns -1 if none comes in `time`.
int AwaitSignal(std::initializer_list<int> signals, std::chrono::milliseconds time) {
  const sigset_t set = SetOf(signals);
  const timespec timeout = absl::ToTimespec(absl::FromChrono(time));
  return sigtimedwait(&set, nullptr, &timeout);
}

// Waits a moment, and deals with a SIGHUP. Returns whether the server was told to stop.
bool AwaitStop(const Supervised& server) {
  const int signal = AwaitSignal({SIGTERM, SIGINT, SIGHUP}, kPollInterval);
  if (signal != SIGHUP) return signal > 0;
  if (const absl::Status status = server.reload(); status.ok()) {
    Log(LogLevel::kInfo, "reloaded the tokens");
  } else {
    Log(LogLevel::kError, "kept the old tokens", {{"error", status.message()}});
  }
  return false;
}

}  // namespace

void IgnoreWriteSignals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

uint64_t RaiseOpenFileLimit() {
  rlimit files = {};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlimit raised = {files.rlim_max, files.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

void HoldSignals() {
  const sigset_t held = SetOf({SIGTERM, SIGINT, SIGHUP});
  pthread_sigmask(SIG_BLOCK, &held, nullptr);
}

std::jthread ExitOnStopSignal() {
  return std::jthread([](const std::stop_token& started) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleep;
    while (
        !sleep.wait_for(lock, started, kPollInterval, [&] { return started.stop_requested(); })) {
      if (AwaitSignal({SIGTERM, SIGINT}, {}) < 0) continue;
      Log(LogLevel::kInfo, "stopped while starting");
      std::_Exit(0);
    }
  });
}

void Supervise(const Supervised& server, std::chrono::duration<double> drain) {
  for (bool healthy = true; !AwaitStop(server);) {
    const absl::Status health = server.health();
    if (health.ok() == healthy) continue;
    healthy = health.ok();
    server.set_healthy(healthy);
    healthy ? Log(LogLevel::kInfo, "healthy again")
            : Log(LogLevel::kError, "unhealthy", {{"error", health.message()}});
  }
  server.set_healthy(false);
  Log(LogLevel::kInfo, "stopping", {{"drain_seconds", drain.count()}});
  const auto end = std::chrono::steady_clock::now() + drain;
  while (std::chrono::steady_clock::now() < end && !AwaitStop(server)) {
  }
}

}  // namespace keiro
