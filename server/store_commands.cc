#include "store_commands.h"

#include "absl/strings/match.h"

namespace keiro {
namespace {

// The message leaves the value out, since it may hold a password.
std::string CheckStore(const std::string& store) {
  const bool valid = store == "sqlite" || store == "memory" ||
                     absl::StartsWith(store, "postgresql://") ||
                     absl::StartsWith(store, "postgres://");
  return valid ? "" : "it must be sqlite, memory, or a URL that begins with postgresql://";
}

}  // namespace

store::Location StoreFlags::location() const {
  if (store == "memory") return {};
  if (store == "sqlite") return {store::Location::Kind::kFolder, data_dir};
  return {store::Location::Kind::kPostgres, store};
}

void DefineStoreFlags(CLI::App& app, StoreFlags& flags) {
  app.add_option("--store", flags.store,
                 "Where to keep maps: in --data-dir, in a database that replicas share, or nowhere")
      ->type_name("sqlite|postgresql://...|memory")
      ->envname("KEIRO_STORE")
      ->capture_default_str()
      ->check(CheckStore);
  app.add_option("--data-dir", flags.data_dir, "The folder for SQLite, which is made if need be")
      ->type_name("DIR")
      ->envname("KEIRO_DATA_DIR")
      ->capture_default_str();
}

absl::Status RunStoreCommand(const CLI::App& /*app*/, const StoreFlags& /*flags*/) {
  return absl::UnimplementedError("there is no such command");
}

}  // namespace keiro
