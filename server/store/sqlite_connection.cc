#include "server/store/sqlite_connection.h"

#include <sqlite3.h>

#include <cerrno>
#include <chrono>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "server/grid/status_macros.h"

namespace keiro::store {
namespace {

constexpr int kBusyMillis = 5'000;

void NowInMillis(sqlite3_context* context, int /*count*/, sqlite3_value** /*arguments*/) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  sqlite3_result_int64(context, now / std::chrono::milliseconds(1));
}

Value ColumnOf(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type != SQLITE_BLOB && type != SQLITE_TEXT)
    return int64_t{sqlite3_column_int64(statement, column)};
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
  return std::string_view(bytes, sqlite3_column_bytes(statement, column));
}

}  // namespace

absl::StatusOr<std::unique_ptr<SqliteConnection>> SqliteConnection::Open(
    const std::filesystem::path& file, Access access) {
  // An absolute path cannot be taken for a URI, or for ":memory:".
  const std::string path = std::filesystem::absolute(file);
  sqlite3* raw = nullptr;
  const int mode = access == Access::kRead ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  const int code = sqlite3_open_v2(path.c_str(), &raw, mode | SQLITE_OPEN_NOMUTEX, nullptr);
  std::unique_ptr<SqliteConnection> connection(new SqliteConnection(path, raw));
  KEIRO_RETURN_IF_ERROR(connection->Explain(code));
  sqlite3_db_config(raw, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // The log's files stay, so that a server can start on a disk that has filled since it stopped.
  int keep = 1;
  sqlite3_file_control(raw, "main", SQLITE_FCNTL_PERSIST_WAL, &keep);
  sqlite3_busy_timeout(raw, kBusyMillis);
  sqlite3_create_function(raw, "keiro_now", 0, SQLITE_UTF8, nullptr, NowInMillis, nullptr, nullptr);
  KEIRO_RETURN_IF_ERROR(connection->Execute("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL"));
  return connection;
}

SqliteConnection::SqliteConnection(std::string name, sqlite3* connection)
    : name_(std::move(name)), connection_(connection, sqlite3_close) {}

void SqliteConnection::CheckpointOnClose() {
  sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

absl::Status SqliteConnection::Execute(const std::string& script) {
  const std::lock_guard lock(mutex_);
  return Explain(sqlite3_exec(connection_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

absl::Status SqliteConnection::Run(Access access, std::span<const Statement> statements) {
  const std::lock_guard lock(mutex_);
  const absl::Cleanup roll_back = [this] {
    if (sqlite3_get_autocommit(connection_.get()) == 0) Step({"ROLLBACK"}).IgnoreError();
  };
  KEIRO_RETURN_IF_ERROR(Step({access == Access::kRead ? "BEGIN" : "BEGIN IMMEDIATE"}));
  for (const Statement& statement : statements) KEIRO_RETURN_IF_ERROR(Step(statement));
  return Step({"COMMIT"});
}

absl::Status SqliteConnection::Step(const Statement& statement) {
  auto prepared = prepared_.find(statement.sql);
  if (prepared == prepared_.end()) {
    // SQLite numbers `$` values as they first appear, and `?` ones as they are written.
    const std::string sql = absl::StrReplaceAll(statement.sql, {{"$", "?"}});
    sqlite3_stmt* raw = nullptr;
    KEIRO_RETURN_IF_ERROR(Explain(sqlite3_prepare_v3(connection_.get(), sql.c_str(), -1,
                                                     SQLITE_PREPARE_PERSISTENT, &raw, nullptr)));
    prepared = prepared_.try_emplace(statement.sql, raw, sqlite3_finalize).first;
  }
  sqlite3_stmt* const query = prepared->second.get();
  const absl::Cleanup reset = [query] { sqlite3_reset(query); };
  for (int index = 1; const Value& value : statement.values) {
    KEIRO_RETURN_IF_ERROR(Explain(value.is_bytes
                                      ? sqlite3_bind_blob64(query, index, value.bytes.data(),
                                                            value.bytes.size(), SQLITE_STATIC)
                                      : sqlite3_bind_int64(query, index, value.number)));
    ++index;
  }
  int code = SQLITE_OK;
  while ((code = sqlite3_step(query)) == SQLITE_ROW) {
    absl::InlinedVector<Value, 6> row;
    for (int i = 0; i < sqlite3_column_count(query); ++i) row.push_back(ColumnOf(query, i));
    if (statement.visit) statement.visit(row);
  }
  return Explain(code);
}

absl::Status SqliteConnection::Explain(int code) const {
  // sqlite3_system_errno knows nothing of a failed commit.
  const int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? errno : 0;
  if (code == SQLITE_OK || code == SQLITE_DONE) return absl::OkStatus();
  if (code == SQLITE_CONSTRAINT) return Conflict();
  // What was written but could not be synced may yet be found after a restart.
  if ((code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG) &&
      sqlite3_extended_errcode(connection_.get()) != SQLITE_IOERR_FSYNC)
    return DiskFull(name_);
  const std::string message = sqlite3_errmsg(connection_.get());
  // Every statement is sound, so a plain error means that a table is not as it was made.
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
    return Damaged(name_, message);
  return absl::UnavailableError(absl::StrCat(
      "cannot use ", name_, ": ", cause == 0 ? message : std::generic_category().message(cause)));
}

}  // namespace keiro::store
