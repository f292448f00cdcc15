#pragma once

#include <chrono>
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
  // How long a replica holds a map that nobody asks it about, unless the map has a lease.
  std::chrono::seconds idle_map_life = std::chrono::minutes(30);
};

}  // namespace keiro::store
