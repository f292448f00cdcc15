#include "store_commands.h"

#include <iostream>

#include "absl/strings/match.h"
#include "server/grid/status_macros.h"
#include "server/store/backup.h"

namespace keiro {
namespace {

// The message leaves the value out, since it may hold a password.
std::string CheckStore(const std::string& store) {
  const bool valid = store == "sqlite" || store == "memory" ||
                     absl::StartsWith(store, "postgresql://") ||
                     absl::StartsWith(store, "postgres://");
  return valid ? "" : "it must be sqlite, memory, or a URL that begins with postgresql://";
}

std::string CheckPath(const std::string& path) { return path.empty() ? "it is empty" : ""; }

}  // namespace

store::Location StoreFlags::location() const {
  if (store == "memory") return {};
  if (store == "sqlite") return {store::Location::Kind::kFolder, data_dir};
  return {store::Location::Kind::kPostgres, store, std::chrono::seconds(idle_map_seconds)};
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
      ->capture_default_str()
      ->check(CheckPath);
  app.add_option("--idle-map-seconds", flags.idle_map_seconds,
                 "How long a replica keeps a map in memory that nobody asks it about")
      ->type_name("SECONDS")
      ->envname("KEIRO_IDLE_MAP_SECONDS")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000'000).description(""));
  const auto add_command = [&](const char* name, const char* help, const char* file_help) {
    app.add_subcommand(name, help)
        ->fallthrough()
        ->footer("--store and --data-dir name the store, as they do for serving.")
        ->add_option("FILE", flags.backup_file, file_help)
        ->required()
        ->check(CheckPath);
  };
  add_command("backup", "Copy the store's maps to a file, even while it is being served",
              "A file that does not exist yet");
  add_command("restore", "Put a backup's maps into a store that has none", "The backup");
  app.require_subcommand(0, 1);
}

absl::Status RunStoreCommand(const CLI::App& app, const StoreFlags& flags) {
  const bool backing_up = app.get_subcommands().front()->get_name() == "backup";
  KEIRO_ASSIGN_OR_RETURN(maps, backing_up ? store::BackUp(flags.location(), flags.backup_file)
                                          : store::Restore(flags.backup_file, flags.location()));
  std::cout << (backing_up ? "backed up " : "restored ") << maps << (maps == 1 ? " map" : " maps")
            << (backing_up ? " to " : " from ") << flags.backup_file << "\n";
  return absl::OkStatus();
}

}  // namespace keiro
