#include "client/formats/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace keiro::formats {
namespace {

constexpr std::array kSeriesColours = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                       "#56b4e9", "#d55e00", "#000000", "#f0e442"};
// Of a panel's own area, and of the room round it.
constexpr double kPlotWidth = 250;
constexpr double kPlotHeight = 180;
constexpr double kLeftMargin = 84;
constexpr double kLowerMargin = 62;
constexpr double kTopMargin = 70;

// Adds an element, with pairs of an attribute's name and its value.
pugi::xml_node AddElement(pugi::xml_node parent, const char* name) {
  return parent.append_child(name);
}
template <typename Value, typename... Rest>
pugi::xml_node AddElement(pugi::xml_node parent, const char* name, const char* attribute,
                          const Value& value, const Rest&... rest) {
  pugi::xml_node element = AddElement(parent, name, rest...);
  element.prepend_attribute(attribute) = absl::StrCat(value).c_str();
  return element;
}

pugi::xml_node AddLabel(pugi::xml_node parent, double x, double y, const char* anchor,
                        const std::string& text) {
  pugi::xml_node label = AddElement(parent, "text", "x", x, "y", y, "text-anchor", anchor);
  label.text() = text.c_str();
  return label;
}

// A range that ends on round numbers.
struct Axis {
  static Axis Over(const Panel& panel, double Series::Point::*coordinate, bool from_zero) {
    double least = from_zero ? 0 : HUGE_VAL;
    double most = -least;
    for (const Series& series : panel.series) {
      for (const Series::Point& point : series.points) {
        least = std::min(least, point.*coordinate);
        most = std::max(most, point.*coordinate);
      }
    }
    if (least > most) least = most = 0;
    const double span = most > least ? most - least : 1;
    double step = std::pow(10, std::floor(std::log10(span / 5)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= span / step > 6 ? factor : 1;
    const double first = std::floor(least / step);
    return {first, std::max(std::ceil(most / step), first + 1), step};
  }

  // From 0 to 1.
  double Place(double value) const { return (value / step - first) / (last - first); }
  void ForEachTick(auto visit) const {
    for (int tick = 0; tick <= last - first; ++tick)
      visit(tick / (last - first), absl::StrFormat("%.7g", (first + tick) * step));
  }

  double first;  // These two in steps.
  double last;
  double step;
};

void DrawPanel(pugi::xml_node group, const Panel& panel, const std::vector<std::string>& names) {
  const bool bars = panel.marks == Panel::Marks::kBars;
  const auto categories = static_cast<double>(panel.categories.size());
  const Axis across =
      bars ? Axis{-0.5, categories - 0.5, 1} : Axis::Over(panel, &Series::Point::x, false);
  const Axis up = Axis::Over(panel, &Series::Point::y, panel.marks != Panel::Marks::kDots);
  up.ForEachTick([&](double place, const std::string& text) {
    const double y = kPlotHeight * (1 - place);
    AddElement(group, "line", "x2", kPlotWidth, "y1", y, "y2", y, "stroke", "#ddd");
    AddLabel(group, -6, y + 4, "end", text);
  });
  const auto label_across = [&](double place, const std::string& text) {
    AddLabel(group, kPlotWidth * place, kPlotHeight + 16, "middle", text);
  };
  if (!bars) across.ForEachTick(label_across);
  for (int index = 0; index < categories; ++index)
    label_across(across.Place(index), panel.categories[index]);
  AddLabel(group, kPlotWidth / 2, kPlotHeight + 33, "middle", panel.x_label);
  AddLabel(group, -kPlotHeight / 2, 18 - kLeftMargin, "middle", panel.y_label)
      .append_attribute("transform") = "rotate(-90)";

  const double bar =
      0.8 * kPlotWidth / (std::max(categories, 1.0) * static_cast<double>(panel.series.size()));
  double shift = -bar * static_cast<double>(panel.series.size() - 1) / 2;
  for (const Series& series : panel.series) {
    std::string path;
    for (const Series::Point& point : series.points) {
      const bool joins = panel.marks == Panel::Marks::kLines && !path.empty();
      absl::StrAppendFormat(&path, "%c%.1f %.1f", joins ? 'L' : 'M',
                            kPlotWidth * across.Place(point.x) + (bars ? shift : 0),
                            kPlotHeight * (1 - up.Place(point.y)));
      if (panel.marks == Panel::Marks::kDots) path += "h0";
      if (bars) absl::StrAppendFormat(&path, "V%.1f", kPlotHeight * (1 - up.Place(0)));
    }
    const size_t colour =
        (std::ranges::find(names, series.name) - names.begin()) % kSeriesColours.size();
    const double stroke = panel.marks == Panel::Marks::kDots ? 4 : 2;
    AddElement(group, "path", "d", path, "fill", "none", "stroke", kSeriesColours[colour],
               "stroke-width", bars ? bar - 1 : stroke, "stroke-linecap", bars ? "butt" : "round");
    shift += bar;
  }
}

}  // namespace

std::string FormatPlot(const std::string& title, const std::vector<Panel>& panels, int across) {
  std::vector<std::string> names;
  for (const Panel& panel : panels) {
    for (const Series& series : panel.series) {
      if (std::ranges::count(names, series.name) == 0) names.push_back(series.name);
    }
  }
  const int count = static_cast<int>(panels.size());
  const int rows = (count + across - 1) / across;
  pugi::xml_document document;
  const pugi::xml_node svg = AddElement(document, "svg", "xmlns", "http://www.w3.org/2000/svg",
                                        "width", across * (kLeftMargin + kPlotWidth) + 24, "height",
                                        kTopMargin + rows * (kPlotHeight + kLowerMargin) - 16,
                                        "font-family", "sans-serif", "font-size", 12);
  AddElement(svg, "rect", "width", "100%", "height", "100%", "fill", "white");
  AddLabel(svg, kLeftMargin, 24, "start", title).append_attribute("font-size") = 15;
  double x = kLeftMargin;
  for (size_t index = 0; index < names.size(); ++index) {
    AddElement(svg, "circle", "cx", x + 5, "cy", 44, "r", 5, "fill",
               kSeriesColours[index % kSeriesColours.size()]);
    AddLabel(svg, x + 14, 48, "start", names[index]);
    x += 30 + 6.5 * static_cast<double>(names[index].size());
  }
  for (int index = 0; index < count; ++index) {
    const int row = index / across;
    const std::string place = absl::StrFormat(
        "translate(%g %g)", kLeftMargin + index % across * (kLeftMargin + kPlotWidth),
        kTopMargin + row * (kPlotHeight + kLowerMargin));
    DrawPanel(AddElement(svg, "g", "transform", place), panels[index], names);
  }
  std::ostringstream text;
  document.save(text, "", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

}  // namespace keiro::formats
