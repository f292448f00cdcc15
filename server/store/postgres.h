#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/store/database.h"

namespace keiro::store {

// Connects, and for writing makes the tables if there are none. It connects again whenever it must.
absl::StatusOr<std::unique_ptr<Database>> OpenPostgres(const std::string& url,
                                                       Database::Access access);

}  // namespace keiro::store
