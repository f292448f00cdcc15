#pragma once

#include <memory>
#include <span>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "server/store/database.h"

struct pg_conn;
struct pg_result;

namespace keiro::store {

// One connection to the primary. A transaction is sent whole, so it takes one round trip, and no
// wait for the database is endless. Not thread-safe.
class PostgresConnection {
 public:
  static absl::StatusOr<std::unique_ptr<PostgresConnection>> Open(const std::string& url);

  // As for a Database.
  const std::string& name() const { return name_; }
  absl::Status Run(Database::Access access, std::span<const Statement> statements);

  // Runs statements that take no values, as one transaction. Only before the first Run.
  absl::Status Execute(const std::string& script);

  // False once it has failed, or the database has closed it.
  bool IsUsable() const;

 private:
  explicit PostgresConnection(pg_conn* connection);

  absl::Status Prepare(const Statement& statement);
  void Send(const Statement& statement);
  // Reads the results of all that was sent, and gives each to `take` with its command's index.
  absl::Status Exchange(absl::FunctionRef<void(size_t, const pg_result*)> take);
  absl::Status AwaitResult();
  absl::Status Explain(const pg_result* result) const;
  absl::Status Break(const std::string& cause);

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::string name_;
  bool broken_ = false;
  absl::flat_hash_map<const char*, std::string> prepared_;  // Their names.
};

}  // namespace keiro::store
