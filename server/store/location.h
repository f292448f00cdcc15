#pragma once

#include <string>

namespace keiro::store {

// Where maps are kept.
struct Location {
  enum class Kind {
    kMemory,    // Nowhere.
    kFolder,    // In SQLite, by one server.
    kPostgres,  // By any number of replicas.
  };

  Kind kind = Kind::kMemory;
  std::string address = {};  // The folder, or the database's URL, which may hold a password.
};

}  // namespace keiro::store
