#include "client/formats/csv_reader.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/types/span.h"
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

// The first `byte` that is not within quotes, or npos.
size_t FindUnquoted(absl::string_view text, char byte) {
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (text[i] == byte && !quoted) return i;
  }
  return absl::string_view::npos;
}

char SeparatorOf(absl::string_view row) {
  row = absl::StripAsciiWhitespace(row);
  const auto has = [&](char byte) { return FindUnquoted(row, byte) != absl::string_view::npos; };
  if (has(';')) return ';';
  if (has('\t') && !absl::StrContains(row, ",\t")) return '\t';
  return has(',') ? ',' : ' ';
}

// The fields, without their quotes. One separator may end the row.
CsvRow SplitRow(absl::string_view text, char separator) {
  CsvRow row;
  for (size_t end = 0; end != absl::string_view::npos; text.remove_prefix(end + 1)) {
    end = FindUnquoted(text, separator);
    absl::string_view field = absl::StripAsciiWhitespace(text.substr(0, end));
    if (field.empty() && (separator == ' ' || end == absl::string_view::npos)) continue;
    if (field.size() > 1 && field.front() == '"' && field.back() == '"') {
      field = field.substr(1, field.size() - 2);
    }
    row.push_back(field);
  }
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

bool IsNumber(absl::string_view field) { return ParseNumber(field).has_value(); }

// A row with no letter, or of full width with any number in it, is taken for data, so that a slip
// cannot drop it.
bool IsTitle(absl::string_view text, CsvRow row, size_t width) {
  const auto is_letter = [](unsigned char byte) { return absl::ascii_isalpha(byte) || byte > 127; };
  if (IsNumeric(text) || std::ranges::none_of(text, is_letter)) return false;
  while (!row.empty() && row.back().empty()) row.pop_back();
  return std::ranges::none_of(row, IsNumber) || (row.size() < width && !IsNumber(row.front()));
}

// How many lines come before the numbers.
size_t CountTitles(const std::vector<Line>& lines, char separator, size_t width) {
  size_t count = 0;
  while (count < std::min(kMaxTitleLines, lines.size() - 1) &&
         IsTitle(lines[count].text, SplitRow(lines[count].text, separator), width)) {
    ++count;
  }
  return count;
}

// Whether the fields are `first`, `first` + 1 and so on.
bool CountFrom(double first, const CsvRow& fields) {
  return std::ranges::all_of(fields, [&](auto field) { return ParseNumber(field) == first++; });
}

// Whether three or more rows begin with their own numbers, from 0 or 1.
bool AreNumbered(absl::Span<const Line> rows, char separator) {
  CsvRow column;
  for (const Line& row : rows) {
    const CsvRow fields = SplitRow(row.text, separator);
    column.push_back(fields.empty() ? "" : fields.front());
  }
  return column.size() > 2 && (CountFrom(0, column) || CountFrom(1, column));
}

// Whether the first row numbers the columns, as pandas does. A short row may count by chance, and
// in a slope or a sheet of tiles the next row counts too.
bool NumbersColumns(absl::Span<const Line> rows, char separator) {
  const CsvRow first = SplitRow(rows.front().text, separator);
  if (rows.size() < 2 || first.size() < 6 || !CountFrom(0, first)) return false;
  const CsvRow second = SplitRow(rows[1].text, separator);
  return !second.empty() && !CountFrom(ParseNumber(second.front()).value_or(0), second);
}

// Why a title shows that the rows below it begin with labels, or null if it does not.
const char* SignOfRowLabels(CsvRow title, absl::Span<const Line> rows, char separator,
                            size_t width) {
  const bool unnamed = !title.empty() && title.front().empty();
  std::erase(title, absl::string_view());
  if (title.size() + 1 == width &&
      (unnamed || (title.size() > 1 && std::ranges::none_of(title, IsNumber)))) {
    return "there is a name for every column but one";
  }
  const bool numbered = title.size() + 1 >= width && width > 1 && AreNumbered(rows, separator);
  return numbered ? "the first column counts the rows" : nullptr;
}

// Whether the rows look like a map of characters: digits alone, and as many in each.
bool AreRunsOfDigits(absl::Span<const Line> rows) {
  const size_t length = absl::StripAsciiWhitespace(rows.front().text).size();
  return length > 1 && std::ranges::all_of(rows, [&](const Line& row) {
           const absl::string_view text = absl::StripAsciiWhitespace(row.text);
           return text.size() == length && std::ranges::all_of(text, absl::ascii_isdigit);
         });
}

// Fails if some of the numbers in `rows` seem to be something other than a cell each.
absl::Status CheckOnlyCells(absl::string_view file, absl::Span<const Line> titles,
                            absl::Span<const Line> rows, char separator, size_t width) {
  for (const auto& [line, title] : titles) {
    if (const char* sign = SignOfRowLabels(SplitRow(title, separator), rows, separator, width)) {
      return ErrorAt(file, line,
                     absl::StrCat(sign,
                                  ", so the rows seem to have labels; save the table without "
                                  "row labels, or if it has none, without this line"));
    }
  }
  if (titles.empty() && NumbersColumns(rows, separator)) {
    return ErrorAt(file, rows.front().number,
                   "this row counts the columns, so it seems to be a header; save the table "
                   "without it, or if it is a row of cells, put a title above it");
  }
  if (AreRunsOfDigits(rows)) {
    return ErrorAt(file, rows.front().number,
                   "each row is one run of digits; if a digit is a cell, load it as a .txt file "
                   "with --terrain 0=1 --terrain 1=blocked");
  }
  return absl::OkStatus();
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
  const size_t title_count = CountTitles(*lines, separator, sample_width);
  const auto rows = absl::MakeConstSpan(*lines).subspan(title_count);
  const auto titles = absl::MakeConstSpan(*lines).first(title_count);
  absl::Status plain = CheckOnlyCells(file, titles, rows, separator, sample_width);
  if (!plain.ok()) return plain;
  const size_t width = std::max<size_t>(SplitRow(rows.front().text, separator).size(), 1);
  absl::Status fits = CheckSize(file, rows.front().number, width, rows.size());
  if (!fits.ok()) return fits;

  std::vector<uint32_t> values;  // Each an index into `numbers`.
  std::vector<double> numbers;
  absl::flat_hash_map<absl::string_view, uint32_t> value_of;
  for (const auto& [line, fields] : rows) {
    const CsvRow row = SplitRow(fields, separator);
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
