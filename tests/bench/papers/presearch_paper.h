#pragma once

namespace keiro::bench {

struct PresearchPaperOptions {
  int side = 5001;  // Odd, for the maze's sake.
  int trips = 6;
};

// The experiments of Yoshida, Abe and Watanabe: trips anywhere on three kinds of map, and then
// trips whose start stays on the old path.
void ReproducePresearchPaper(const PresearchPaperOptions& options);

}  // namespace keiro::bench
