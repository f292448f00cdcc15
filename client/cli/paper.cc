#include "client/cli/paper.h"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "client/cli/options.h"
#include "client/formats/text_file.h"

namespace keiro::cli {

void AddFolder(const Command& command, std::string& folder) {
  command.AddText("FOLDER", "PATH", "Where the CSV and the plots go", Into(folder)).Required();
}

absl::Status MakeFolder(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return error ? formats::ErrorIn(folder, error.message()) : absl::OkStatus();
}

absl::Status WriteResults(const std::string& folder,
                          const std::map<std::string, std::string>& files, Report& report) {
  for (const auto& [name, text] : files) {
    const std::string path = std::filesystem::path(folder) / name;
    if (absl::Status status = formats::WriteFile(path, text); !status.ok()) return status;
    report.json["files"].push_back(path);
    report.text += "written to " + path + "\n";
  }
  return absl::OkStatus();
}

std::vector<Json> RowsWhere(const std::vector<Json>& rows, const std::string& key,
                            const Json& value) {
  std::vector<Json> chosen;
  std::ranges::copy_if(rows, std::back_inserter(chosen),
                       [&](const Json& row) { return row.at(key) == value; });
  return chosen;
}

}  // namespace keiro::cli
