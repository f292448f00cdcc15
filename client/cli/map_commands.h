// `keiro map ...`
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/report.h"
#include "keiro/client.h"

namespace keiro::cli {

struct LoadArguments {
  std::string name;
  std::string file;
  CreateOptions options;
  bool wait = false;
};

struct EditArguments {
  std::string name;
  std::vector<v1::Change> changes;
  std::optional<uint64_t> if_version;
};

struct ShowArguments {
  std::string name;
  bool wait = false;
};

struct ExportArguments {
  std::string name;
  std::string file;
};

struct DeleteArguments {
  std::string name;
};

struct ListArguments {};

absl::StatusOr<Report> Run(const Client& client, const LoadArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const EditArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const ListArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const ShowArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const ExportArguments& arguments);
absl::StatusOr<Report> Run(const Client& client, const DeleteArguments& arguments);

}  // namespace keiro::cli
