#include "client/cli/pursuit_screen.h"

#include <unistd.h>

#include <algorithm>
#include <thread>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/cli/report.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

constexpr absl::string_view kChaserLetters = "ABDEFGHIJKLMNPQR";
constexpr int kCellsOfATile = 4;  // In the contest's mazes.
constexpr int kTallestUnzoomed = 60;
constexpr int64_t kLongestSide =
    250;  // In characters. What lies further from the target is cut off.

}  // namespace

void GamePicture::TakeLevel(const v1::Level& level) {
  ground_.clear();
  const auto lay = [&](const v1::Cells& cells, char symbol) {
    for (const Cell cell : FromProto(cells)) ground_[{cell.z, cell.y, cell.x}] = symbol;
  };
  lay(level.cells(), ' ');
  lay(level.pills().pills(), '.');
  lay(level.pills().power_pills(), 'o');
  least_ = most_ = level.cells().xy_size() < 2 ? Cell{} : CellAt(level.cells(), 0);
  for (const Cell cell : FromProto(level.cells())) {
    least_ = {std::min(least_.x, cell.x), std::min(least_.y, cell.y)};
    most_ = {std::max(most_.x, cell.x), std::max(most_.y, cell.y)};
  }
  zoom_ = level.has_chaser_start() && int64_t{most_.y} - least_.y > kTallestUnzoomed ? kCellsOfATile
                                                                                     : 1;
  name_ = formats::QuoteName(level.name());
}

std::string GamePicture::Draw(const v1::GameFrame& frame) {
  if (frame.has_level()) TakeLevel(frame.level());
  if (const v1::Cell& eaten = frame.eaten(); frame.has_eaten())
    ground_[{eaten.z(), eaten.y(), eaten.x()}] = ' ';

  // Characters are twice as tall as wide, and a wall goes round the whole.
  const Cell target = FromProto(frame.target());
  const int across = std::max(zoom_ / 2, 1);
  const int64_t left = std::max<int64_t>(least_.x, target.x - kLongestSide * across / 2);
  const int64_t top = std::max<int64_t>(least_.y, target.y - kLongestSide * zoom_ / 2);
  const auto column = [&](int x) { return (x - left + across / 2) / across + 1; };
  const auto row = [&](int y) { return (y - top + zoom_ / 2) / zoom_ + 1; };
  const auto side = [](int64_t last) { return std::clamp<int64_t>(last + 2, 1, kLongestSide); };
  std::vector<std::string> rows(side(row(most_.y)), std::string(side(column(most_.x)), '#'));
  const auto put = [&](Cell cell, char symbol) {
    const int64_t x = column(cell.x);
    const int64_t y = row(cell.y);
    if (cell.z != target.z || std::min(x, y) < 0 || y >= std::ssize(rows) ||
        x >= std::ssize(rows[0]))
      return;
    if (symbol != ' ' || rows[y][x] == '#') rows[y][x] = symbol;
  };
  for (const auto& [place, symbol] : ground_)
    put({std::get<2>(place), std::get<1>(place), std::get<0>(place)}, symbol);
  if (frame.has_prediction()) {
    // A tile on from the junction, so that it shows at any zoom.
    const Cell junction = FromProto(frame.prediction().junction());
    const Cell next = FromProto(frame.prediction().next());
    const auto beyond = [&](int64_t from, int64_t to) {
      return static_cast<int>(to + (std::abs(to - from) == 1 ? (to - from) * (zoom_ - 1) : 0));
    };
    put({beyond(junction.x, next.x), beyond(junction.y, next.y), next.z}, '*');
  }
  put(target, 'C');
  for (int i = 0; i < std::min<int64_t>(frame.chasers_size(), std::ssize(kChaserLetters)); ++i) {
    const v1::Chaser& chaser = frame.chasers(i);
    if (chaser.away_ticks() > 0) continue;
    put(FromProto(chaser.cell()),
        chaser.frightened_ticks() > 0 ? absl::ascii_tolower(kChaserLetters[i]) : kChaserLetters[i]);
  }
  return absl::StrFormat("%s\nlevel %d %s  tick %d  score %d  lives %d  catches %d\n",
                         absl::StrJoin(rows, "\n"), frame.level_number() + 1, name_, frame.tick(),
                         frame.score(), frame.lives(), frame.catches());
}

absl::Status GameScreen::Show(const v1::GameFrame& frame) {
  std::string text = picture_.Draw(frame);
  if (isatty(STDOUT_FILENO) != 0) {
    // To the top left, wiping the rest of each line and then of the screen.
    text = "\x1b[H" + absl::StrReplaceAll(text, {{"\n", "\x1b[K\n"}}) + "\x1b[J";
  }
  std::this_thread::sleep_until(due_);
  due_ = std::chrono::steady_clock::now() +
         std::chrono::duration_cast<std::chrono::nanoseconds>(tick_);
  return Print({Json::object(), text}, /*json=*/false);
}

}  // namespace keiro::cli
