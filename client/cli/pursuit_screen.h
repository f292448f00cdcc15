// Shows a game in the terminal.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <tuple>

#include "absl/status/status.h"
#include "keiro/cell.h"
#include "keiro/v1/pursuit_service.pb.h"

namespace keiro::cli {

// A game in characters: `#` wall, `.` pill, `o` power pill, `C` the target, `*` where it is
// expected to go, and the chasers from `A`, skipping that, in lower case while they are frightened.
class GamePicture {
 public:
  // Takes in the next frame, and draws it above a line of figures. Of several floors, it draws the
  // target's.
  std::string Draw(const v1::GameFrame& frame);

 private:
  void TakeLevel(const v1::Level& level);

  std::map<std::tuple<int, int, int>, char> ground_;  // By floor, row and column.
  Cell least_;
  Cell most_;
  int zoom_ = 1;  // The cells that a row of characters stands for.
  std::string name_;
};

// Prints frames at the pace of the game, each over the last if that is on a terminal.
class GameScreen {
 public:
  // At a `speed` of 1 a tick takes 40 ms.
  explicit GameScreen(double speed) : tick_(0.04 / speed) {}

  absl::Status Show(const v1::GameFrame& frame);

 private:
  const std::chrono::duration<double> tick_;
  std::chrono::steady_clock::time_point due_;
  GamePicture picture_;
};

}  // namespace keiro::cli
