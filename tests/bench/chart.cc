#include "tests/bench/chart.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace keiro::bench {
namespace {

std::string Text(double x, int y, const std::string& text, const char* anchor = "start") {
  return absl::StrFormat("<text x='%.1f' y='%d' text-anchor='%s'>%s</text>\n", x, y, anchor,
                         absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}}));
}

}  // namespace

std::string DrawChart(const std::vector<Lead>& leads, const Peers& peers) {
  constexpr int kLeft = 140;
  constexpr int kWidth = 380;
  constexpr int kRow = 50;
  int y = 44;
  std::string svg = absl::StrFormat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%d' font-family='sans-serif' "
      "font-size='13'>\n"
      "<rect width='100%%' height='100%%' fill='white'/>\n",
      y + kRow * std::ssize(leads));
  svg +=
      Text(kLeft, 24, "Microseconds a query, beside each map's fastest peer. Shorter is better.");
  for (const Lead& lead : leads) {
    const double own = lead.own.front();
    const double rival = own * lead.ratio();
    const auto fastest = std::ranges::min_element(lead.peers) - lead.peers.begin();
    const auto bar = [&](int top, double time, const char* colour, const std::string& label) {
      const double width = kWidth * time / std::max(own, rival);
      absl::StrAppendFormat(&svg, "<rect x='%d' y='%d' width='%.1f' height='17' fill='%s'/>\n",
                            kLeft, top, width, colour);
      svg += Text(kLeft + width + 6, top + 13, Figure(time) + " " + label);
    };
    svg += Text(kLeft - 8, y + 23, lead.map, "end");
    bar(y, own, "#0072b2", "Keiro, " + Times(lead.ratio()) + " as fast");
    bar(y + 19, rival, "#b0b0b0", peers.empty() ? "jps" : std::next(peers.begin(), fastest)->first);
    y += kRow;
  }
  return svg + "</svg>\n";
}

}  // namespace keiro::bench
