#include "server/store/postgres.h"

#include <condition_variable>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"
#include "server/store/postgres_connection.h"
#include "server/store/schema.h"

namespace keiro::store {
namespace {

constexpr size_t kMostConnections = 8;

// Replicas that start together take turns.
std::string SetUpScript() {
  return absl::StrCat(
      "SELECT pg_advisory_xact_lock(hashtext('keiro'));"
      "DO $do$ BEGIN IF to_regclass('keiro_format') IS NULL THEN",
      kSchema,
      "CREATE OR REPLACE FUNCTION keiro_now() RETURNS BIGINT STABLE LANGUAGE SQL"
      "  AS 'SELECT (extract(epoch FROM now()) * 1000)::BIGINT';"
      "END IF; END $do$");
}

class ConnectionPool final : public Database {
 public:
  ConnectionPool(std::string url, std::unique_ptr<PostgresConnection> first)
      : url_(std::move(url)), name_(first->name()) {
    idle_.push_back(std::move(first));
  }

  const std::string& name() const override { return name_; }

  absl::Status Run(Access access, std::span<const Statement> statements) override {
    absl::StatusOr<std::unique_ptr<PostgresConnection>> connection = Take();
    absl::Status status =
        connection.ok() ? (*connection)->Run(access, statements) : connection.status();
    const std::lock_guard lock(mutex_);
    // What ended one connection may have ended the others without a word.
    if (absl::IsUnavailable(status) && !IsConflict(status)) {
      idle_.clear();
    } else if (connection.ok()) {
      idle_.push_back(*std::move(connection));
    }
    --taken_;
    returned_.notify_one();
    return status;
  }

 private:
  absl::StatusOr<std::unique_ptr<PostgresConnection>> Take() {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return taken_ < kMostConnections; });
    ++taken_;
    while (!idle_.empty()) {
      std::unique_ptr<PostgresConnection> connection = std::move(idle_.back());
      idle_.pop_back();
      if (connection->IsUsable()) return connection;
    }
    lock.unlock();
    return PostgresConnection::Open(url_);
  }

  const std::string url_;
  const std::string name_;
  std::mutex mutex_;
  std::condition_variable returned_;
  size_t taken_ = 0;
  std::vector<std::unique_ptr<PostgresConnection>> idle_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> OpenPostgres(const std::string& url,
                                                       Database::Access access) {
  KEIRO_ASSIGN_OR_RETURN(connection, PostgresConnection::Open(url));
  if (access == Database::Access::kWrite) {
    KEIRO_RETURN_IF_ERROR(connection->Execute(SetUpScript()));
  } else if (absl::IsDataLoss(connection->Execute("SELECT 1 FROM keiro_format"))) {
    return absl::NotFoundError(absl::StrCat(connection->name(), " has no tables of Keiro's"));
  }
  return std::make_unique<ConnectionPool>(url, std::move(connection));
}

}  // namespace keiro::store
