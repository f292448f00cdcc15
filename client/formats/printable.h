#pragma once

#include <algorithm>

#include "absl/strings/string_view.h"

namespace keiro::formats {

// Whether a terrain can stand in a text file, on a command line and on a terminal.
constexpr bool IsPrintable(char terrain) { return terrain >= ' ' && terrain <= '~'; }

// The index of the first cell that is not printable, or npos.
inline size_t FindUnprintable(absl::string_view cells) {
  // Unlike a search, a loop with no early exit compiles to vector instructions.
  unsigned char found = 0;
  for (const char cell : cells) found |= static_cast<unsigned char>(!IsPrintable(cell));
  if (found == 0) return absl::string_view::npos;
  return std::ranges::find_if_not(cells, IsPrintable) - cells.begin();
}

}  // namespace keiro::formats
