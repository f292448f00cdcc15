#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "server/store/database.h"

struct sqlite3;
struct sqlite3_stmt;

namespace keiro::store {

// One connection to a file that exists. Transactions take turns.
class SqliteConnection final : public Database {
 public:
  // It writes nothing until it is told to, not even when it closes.
  static absl::StatusOr<std::unique_ptr<SqliteConnection>> Open(const std::filesystem::path& file,
                                                                Access access);

  const std::string& name() const override { return name_; }
  absl::Status Run(Access access, std::span<const Statement> statements) override;

  // Runs statements that take no values, outside any transaction.
  absl::Status Execute(const std::string& script);

  // Lets closing fold the write-ahead log into the file, which is for a file known to be sound.
  void CheckpointOnClose();

 private:
  SqliteConnection(std::string name, sqlite3* connection);

  absl::Status Step(const Statement& statement);
  absl::Status Explain(int code) const;

  const std::string name_;
  std::mutex mutex_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  absl::flat_hash_map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> prepared_;
};

}  // namespace keiro::store
