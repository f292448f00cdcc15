#include "client/formats/map_reader.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "client/formats/printable.h"
#include "client/formats/text_file.h"
#include "client/formats/voxel_reader.h"

namespace keiro::formats {
namespace {

using Rows = std::vector<Line>;

struct Field {
  std::string keyword;  // In lower case.
  absl::string_view value;
};

// What a header says, and the lines that follow it.
struct Header {
  size_t width = 0;
  size_t height = 0;
  int line = 0;  // Of the word "map".
  absl::Span<const Line> body;
};

std::optional<Field> ParseField(const Line& line) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(line.text, absl::ByAnyChar(" \t:="), absl::SkipEmpty());
  if (words.size() != 2) return std::nullopt;
  const std::string keyword = absl::AsciiStrToLower(words[0]);
  if (keyword != "type" && keyword != "height" && keyword != "width") return std::nullopt;
  return Field{keyword, words[1]};
}

// Parses the header that begins at the first of `lines`.
absl::StatusOr<Header> ParseHeader(absl::string_view file, absl::Span<const Line> lines) {
  Header header;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    const auto error = [&](absl::string_view cause) { return ErrorAt(file, line.number, cause); };
    const absl::string_view text = absl::StripAsciiWhitespace(line.text);
    if (text.empty()) continue;
    if (absl::EqualsIgnoreCase(text, "map")) {
      if (header.height == 0) return error("the header has no height");
      if (header.width == 0) return error("the header has no width");
      header.line = line.number;
      header.body = lines.subspan(i + 1);
      return header;
    }

    const std::optional<Field> field = ParseField(line);
    if (!field) return error(R"(expected "height N", "width N" or "map", not )" + Quote(text));
    if (field->keyword == "type") {
      if (absl::EqualsIgnoreCase(field->value, "octile")) continue;
      return error("the type is " + Quote(field->value) + ", but only octile maps can be read");
    }
    size_t& side = field->keyword == "width" ? header.width : header.height;
    if (side != 0) return error("the header gives the " + field->keyword + " twice");
    if (!absl::SimpleAtoi(field->value, &side) || side == 0 || side > kMaxSide) {
      return error(absl::StrFormat("the %s is %s, but must be a whole number from 1 to %d",
                                   field->keyword, Quote(field->value), kMaxSide));
    }
  }
  return ErrorAt(file, lines.back().number, "the header does not end in a line \"map\"");
}

// The lines that hold cells, without what trails them.
absl::StatusOr<Rows> FindRows(absl::string_view file, absl::Span<const Line> lines,
                              MapSyntax syntax) {
  Rows rows;
  for (const auto& [number, text] : lines) {
    const absl::string_view row =
        syntax.space_is_terrain ? text : absl::StripTrailingAsciiWhitespace(text);
    if (row.empty()) continue;
    if (syntax.space_is_terrain && !rows.empty() && number != rows.back().number + 1) {
      return ErrorAt(file, rows.back().number + 1,
                     "an empty line may be a row of spaces; fill it or remove it");
    }
    if (const size_t x = FindUnprintable(row); x != absl::string_view::npos) {
      return ErrorAt(file, number,
                     absl::StrFormat("column %d has the byte 0x%02X, but a cell must be one "
                                     "printable ASCII character",
                                     x + 1, static_cast<unsigned char>(row[x])));
    }
    rows.push_back({number, row});
  }
  return rows;
}

// Checks that every row has `width` cells, as `authority` says.
absl::Status CheckWidths(absl::string_view file, const Rows& rows, size_t width,
                         absl::string_view authority) {
  for (const auto& [number, row] : rows) {
    if (row.size() == width) continue;
    return ErrorAt(file, number,
                   absl::StrFormat("row has %d cells, but %s %d", row.size(), authority, width));
  }
  return absl::OkStatus();
}

absl::StatusOr<Rows> ParseMovingAi(absl::string_view file, absl::Span<const Line> lines,
                                   MapSyntax syntax) {
  const absl::StatusOr<Header> header = ParseHeader(file, lines);
  if (!header.ok()) return header.status();
  absl::Status status = CheckSize(file, header->line, header->width, header->height);
  if (!status.ok()) return status;
  absl::StatusOr<Rows> rows = FindRows(file, header->body, syntax);
  if (!rows.ok()) return rows;
  status = CheckWidths(file, *rows, header->width, "the header says width");
  if (!status.ok()) return status;
  if (rows->size() == header->height) return rows;
  return ErrorAt(file, rows->empty() ? header->line : rows->back().number,
                 absl::StrFormat("the map has %d rows, but the header says height %d", rows->size(),
                                 header->height));
}

absl::StatusOr<Rows> ParsePlainRows(absl::string_view file, absl::Span<const Line> lines,
                                    MapSyntax syntax) {
  absl::StatusOr<Rows> rows = FindRows(file, lines, syntax);
  if (!rows.ok()) return rows;
  if (rows->empty()) return ErrorAt(file, 1, "the file has no rows of cells");
  const Line& first = rows->front();
  absl::Status status = CheckSize(file, first.number, first.text.size(), rows->size());
  status.Update(CheckWidths(file, *rows, first.text.size(),
                            absl::StrFormat("the first row, on line %d, has", first.number)));
  if (!status.ok()) return status;
  return rows;
}

// At least one row, and all of one width.
absl::StatusOr<Rows> ParseRows(absl::string_view file, absl::Span<const Line> lines,
                               MapSyntax syntax) {
  for (size_t i = 0; i < std::min(lines.size(), kMaxTitleLines + 1); ++i) {
    if (ParseField(lines[i])) return ParseMovingAi(file, lines.subspan(i), syntax);
  }
  return ParsePlainRows(file, lines, syntax);
}

}  // namespace

absl::StatusOr<MapFile> ParseMap(absl::string_view file, std::string text, MapSyntax syntax) {
  const absl::StatusOr<std::vector<Line>> lines = SplitLines(file, text);
  if (!lines.ok()) return lines.status();
  if (const auto voxels = FindVoxelMap(*lines); !voxels.empty()) return ParseVoxelMap(file, voxels);
  const absl::StatusOr<Rows> rows = ParseRows(file, *lines, syntax);
  if (!rows.ok()) return rows.status();

  // The rows are joined within `text`: a second buffer would cost as much as reading the file.
  MapFile map;
  map.width = static_cast<uint32_t>(rows->front().text.size());
  for (const auto& [number, row] : *rows) {
    std::memmove(&text[map.height++ * row.size()], row.data(), row.size());
    map.row_lines.push_back(number);
  }
  text.resize(size_t{map.width} * map.height);
  map.cells = std::move(text);
  return map;
}

}  // namespace keiro::formats
