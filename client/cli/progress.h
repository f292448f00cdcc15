// A line on the terminal that shows that long work is going on.
#pragma once

#include <mutex>
#include <string>
#include <thread>

namespace keiro::cli {

// While it lives, standard error shows the text and the seconds so far, and then is wiped. It shows
// nothing in the first half second, nor ever unless that is a terminal. Thread-safe.
class Progress {
 public:
  explicit Progress(std::string text);

  void Set(std::string text);

 private:
  void Show(const std::stop_token& stop);

  std::mutex mutex_;
  std::string text_;
  std::jthread thread_;
};

}  // namespace keiro::cli
