#include "client/formats/csv_reader.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

using CsvRow = std::vector<absl::string_view>;

// Whether a line has nothing but numbers, however they are separated.
bool IsNumeric(absl::string_view text) {
  return text.find_first_not_of("0123456789.+-eE,;\" \t") == absl::string_view::npos &&
         std::ranges::any_of(text, absl::ascii_isdigit);
}

// The row that shows how the table is laid out: not a title, and not one that was cut short.
absl::string_view SampleRow(const std::vector<Line>& lines) {
  absl::string_view longest;
  for (const Line& line : lines) {
    if (line.text.size() > longest.size() && IsNumeric(line.text)) longest = line.text;
  }
  return longest.empty() ? lines.back().text : longest;
}

char SeparatorOf(absl::string_view row) {
  row = absl::StripAsciiWhitespace(row);
  if (absl::StrContains(row, ';')) return ';';
  if (absl::StrContains(row, '\t') && !absl::StrContains(row, ",\t")) return '\t';
  return absl::StrContains(row, ',') ? ',' : ' ';
}

// The fields, without their quotes, up to the last one that is not empty.
CsvRow SplitRow(absl::string_view text, char separator) {
  CsvRow row;
  for (absl::string_view field : absl::StrSplit(text, separator)) {
    field = absl::StripSuffix(absl::StripPrefix(absl::StripAsciiWhitespace(field), "\""), "\"");
    if (!field.empty() || separator != ' ') row.push_back(field);
  }
  while (!row.empty() && row.back().empty()) row.pop_back();
  return row;
}

// A comma is a decimal one, unless it could as well mark thousands.
std::optional<double> ParseNumber(absl::string_view field) {
  const size_t comma = field.find(',');
  if (comma != absl::string_view::npos && comma + 4 == field.size()) return std::nullopt;
  double number = 0;
  if (!absl::SimpleAtod(absl::StrReplaceAll(field, {{",", "."}}), &number)) return std::nullopt;
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

// A row of full width with any number in it is taken for data, so that a slip cannot drop it.
bool IsTitle(const CsvRow& row, size_t width) {
  const auto is_number = [](absl::string_view field) { return ParseNumber(field).has_value(); };
  return std::ranges::none_of(row, is_number) || (row.size() < width && !is_number(row.front()));
}

}  // namespace

absl::StatusOr<LayeredMap> ParseCsv(absl::string_view file, absl::string_view text) {
  absl::StatusOr<std::vector<Line>> lines = SplitLines(file, text);
  if (!lines.ok()) return lines.status();
  std::erase_if(*lines, [](const Line& line) {
    return line.text.find_first_not_of(" \t,;\"") == absl::string_view::npos;
  });
  if (lines->empty()) return ErrorAt(file, 1, "the file has no rows of numbers");
  const absl::string_view sample = SampleRow(*lines);
  const char separator = SeparatorOf(sample);
  const size_t sample_width = SplitRow(sample, separator).size();

  size_t width = 0;
  std::vector<uint32_t> values;  // Each an index into `numbers`.
  std::vector<double> numbers;
  absl::flat_hash_map<absl::string_view, uint32_t> value_of;
  for (size_t i = 0; i < lines->size(); ++i) {
    const int line = (*lines)[i].number;
    const CsvRow row = SplitRow((*lines)[i].text, separator);
    if (width == 0) {
      const bool may_be_title = i < std::min(kMaxTitleLines, lines->size() - 1);
      if (may_be_title && !IsNumeric((*lines)[i].text) && IsTitle(row, sample_width)) continue;
      width = std::max<size_t>(row.size(), 1);
      const absl::Status fits = CheckSize(file, line, width, lines->size() - i);
      if (!fits.ok()) return fits;
    }
    for (size_t x = 0; x < row.size(); ++x) {
      const auto [value, is_new] = value_of.try_emplace(row[x], numbers.size());
      values.push_back(value->second);
      if (!is_new) continue;
      const std::optional<double> number = ParseNumber(row[x]);
      if (!number) {
        return ErrorAt(file, line,
                       absl::StrFormat("column %d has %s, not a number such as 0 or 2.5", x + 1,
                                       Quote(row[x])));
      }
      numbers.push_back(*number);
    }
    if (row.size() != width) {
      return ErrorAt(
          file, line,
          absl::StrFormat("row has %d numbers, but the first row has %d", row.size(), width));
    }
  }
  LayeredMap map = SingleLayer(width, std::move(values));
  map.traits_of = [numbers = std::move(numbers)](uint32_t value) {
    return Traits{.number = numbers[value]};
  };
  return map;
}

}  // namespace keiro::formats
