// Draws charts as SVG.
#pragma once

#include <string>
#include <vector>

namespace keiro::formats {

struct Series {
  struct Point {
    double x;
    double y;
  };

  std::string name;  // Those of one name have one colour, and one entry in the legend.
  std::vector<Point> points = {};
};

struct Panel {
  // Bars stand side by side, each series having one for each of `categories`, whose place is `x`.
  enum class Marks { kLines, kDots, kBars };

  std::string x_label;
  std::string y_label;
  Marks marks = Marks::kLines;
  std::vector<Series> series = {};
  std::vector<std::string> categories = {};
};

// The panels in rows of `across`, under a title and a legend. The colours are Okabe and Ito's,
// which colour-blind people can tell apart.
std::string FormatPlot(const std::string& title, const std::vector<Panel>& panels, int across);

}  // namespace keiro::formats
