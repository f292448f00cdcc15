#include "tests/bench/table.h"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace keiro::bench {

void PrintHeader(const std::string& title, const Row& columns) {
  std::cout << "\n" << title << "\n\n";
  PrintRow(columns);
  Row rule(columns.size(), "--:");
  rule.front() = "---";
  PrintRow(rule);
}

void PrintRow(const Row& cells) {
  std::cout << "| " << absl::StrJoin(cells, " | ") << " |" << std::endl;
}

void PrintTable(const std::string& title, const Row& columns, const std::vector<Row>& rows) {
  PrintHeader(title, columns);
  for (const Row& row : rows) PrintRow(row);
}

std::string Figure(double value) {
  const int decimals = value == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(value)));
  return absl::StrFormat("%.*f", std::max(0, decimals), value);
}

std::string Times(double ratio) { return Figure(ratio) + "x"; }

}  // namespace keiro::bench
