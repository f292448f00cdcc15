// A server's life as a process: its signals, its limits and its health.

#pragma once

#include <chrono>
#include <cstdint>
#include <thread>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace keiro {

// Makes a closed pipe, or a file past its size limit, an error of the write and not the end of the
// process.
void IgnoreWriteSignals();

// Takes all the open files that the hard limit allows, and returns how many.
uint64_t RaiseOpenFileLimit();

// Makes SIGTERM, SIGINT and SIGHUP wait for the functions below, so that none is lost. Call it
// before any other thread starts.
void HoldSignals();

// Until the result is destroyed, SIGTERM and SIGINT end the process at once, with status 0. That is
// for start-up, which may wait long for a store and has acknowledged nothing.
[[nodiscard]] std::jthread ExitOnStopSignal();

struct Supervised {
  absl::FunctionRef<absl::Status()> health;   // Asked ten times a second.
  absl::FunctionRef<void(bool)> set_healthy;  // It must have been told true.
  absl::FunctionRef<absl::Status()> reload;   // For SIGHUP.
};

// Reports the server's health until SIGTERM or SIGINT. Then it turns health off, and returns after
// `drain` or a second such signal.
void Supervise(const Supervised& server, std::chrono::duration<double> drain);

}  // namespace keiro
