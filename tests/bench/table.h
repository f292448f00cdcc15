// Markdown tables on standard output, printed a row at a time so that progress shows.
#pragma once

#include <string>
#include <vector>

namespace keiro::bench {

using Row = std::vector<std::string>;

void PrintHeader(const std::string& title, const Row& columns);
void PrintRow(const Row& cells);
void PrintTable(const std::string& title, const Row& columns, const std::vector<Row>& rows);

// Three significant digits, or every digit before the point.
std::string Figure(double value);

// A ratio, as "2.50x".
std::string Times(double ratio);

}  // namespace keiro::bench
