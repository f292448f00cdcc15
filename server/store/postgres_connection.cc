#include "server/store/postgres_connection.h"

#include <endian.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "server/grid/status_macros.h"

namespace keiro::store {
namespace {

using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

constexpr Oid kBytea = 17;
constexpr Oid kBigint = 20;
constexpr int kBinary = 1;
constexpr int kSilenceSeconds = 10;

// A commit is synced whatever the default is. If a machine dies within a transaction, the database
// notices in about ten seconds, and frees its locks.
constexpr const char* kSettings = R"(
SELECT set_config('synchronous_commit', 'on', false)
  WHERE current_setting('synchronous_commit') = 'off';
SET idle_in_transaction_session_timeout = '10s';
SET tcp_keepalives_idle = 4;
SET tcp_keepalives_interval = 2;
SET tcp_keepalives_count = 3;
SET tcp_user_timeout = '10s';
SET lock_timeout = '5s';
SET client_min_messages = error)";

const Statement kBeginRead = {"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"};
const Statement kBeginWrite = {"BEGIN ISOLATION LEVEL READ COMMITTED"};
const Statement kCommit = {"COMMIT"};

std::string OneLine(const char* message) {
  return absl::StrJoin(absl::StrSplit(message, absl::ByAnyChar(" \t\n"), absl::SkipEmpty()), " ");
}

Value FieldOf(const PGresult* result, int row, int column) {
  const std::string_view bytes(PQgetvalue(result, row, column), PQgetlength(result, row, column));
  if (PQftype(result, column) != kBigint || bytes.empty()) return bytes;
  uint64_t number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  return uint64_t{be64toh(number)};
}

void VisitRows(const PGresult* result, const Statement& statement) {
  for (int row = 0; statement.visit && row < PQntuples(result); ++row) {
    absl::InlinedVector<Value, 6> values;
    for (int i = 0; i < PQnfields(result); ++i) values.push_back(FieldOf(result, row, i));
    statement.visit(values);
  }
}

// A password with a bare `/` or `@` spills into the host or the database's name.
bool IsWellFormed(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (options == nullptr) return false;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    const std::string_view key = option->keyword;
    if ((key == "host" || key == "port" || key == "dbname") && option->val != nullptr &&
        std::strchr(option->val, '@') != nullptr)
      return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<std::unique_ptr<PostgresConnection>> PostgresConnection::Open(
    const std::string& url) {
  // libpq's own message would quote the URL, and its password with it.
  if (!IsWellFormed(url)) {
    return absl::InvalidArgumentError(
        "--store is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE, "
        "with special characters written as %XX");
  }
  // The URL overrides what comes before it. A standby's answers could be stale.
  const std::array<const char*, 5> keys = {"connect_timeout", "fallback_application_name", "dbname",
                                           "target_session_attrs", nullptr};
  const std::array<const char*, 5> values = {"5", "keiro", url.c_str(), "primary", nullptr};
  std::unique_ptr<PostgresConnection> connection(
      new PostgresConnection(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1)));
  PGconn* const raw = connection->connection_.get();
  if (PQstatus(raw) != CONNECTION_OK) return connection->Break(PQerrorMessage(raw));
  PQsetNoticeProcessor(
      raw, [](void* /*unused*/, const char* /*notice*/) {}, nullptr);
  KEIRO_RETURN_IF_ERROR(connection->Execute(kSettings));
  return connection;
}

PostgresConnection::PostgresConnection(pg_conn* connection)
    : connection_(connection, PQfinish),
      name_(absl::StrCat("the PostgreSQL database \"", absl::NullSafeStringView(PQdb(connection)),
                         "\"")) {}

absl::Status PostgresConnection::Execute(const std::string& script) {
  PQsendQuery(connection_.get(), script.c_str());
  absl::Status status;
  while (true) {
    KEIRO_RETURN_IF_ERROR(AwaitResult());
    const Result result(PQgetResult(connection_.get()), PQclear);
    if (result == nullptr) return status;
    status.Update(Explain(result.get()));
  }
}

bool PostgresConnection::IsUsable() const {
  // The database speaks unasked only to say that it is going.
  pollfd watched = {.fd = PQsocket(connection_.get()), .events = POLLIN, .revents = 0};
  return !broken_ && poll(&watched, 1, 0) == 0;
}

absl::Status PostgresConnection::Run(Database::Access access,
                                     std::span<const Statement> statements) {
  PQsetnonblocking(connection_.get(), 1);
  PQenterPipelineMode(connection_.get());
  const Statement& begin = access == Database::Access::kRead ? kBeginRead : kBeginWrite;
  KEIRO_RETURN_IF_ERROR(Prepare(begin));
  KEIRO_RETURN_IF_ERROR(Prepare(kCommit));
  for (const Statement& statement : statements) KEIRO_RETURN_IF_ERROR(Prepare(statement));

  Send(begin);
  for (const Statement& statement : statements) Send(statement);
  Send(kCommit);
  absl::Status status = Exchange([&](size_t index, const PGresult* result) {
    if (index >= 1 && index <= statements.size()) VisitRows(result, statements[index - 1]);
  });
  if (status.ok() || broken_) return status;
  PQsendQueryParams(connection_.get(), "ROLLBACK", 0, nullptr, nullptr, nullptr, nullptr, kBinary);
  broken_ = !Exchange([](size_t /*index*/, const PGresult* /*result*/) {}).ok();
  return status;
}

absl::Status PostgresConnection::Prepare(const Statement& statement) {
  if (prepared_.contains(statement.sql)) return absl::OkStatus();
  absl::InlinedVector<Oid, 6> types;
  for (const Value& value : statement.values) types.push_back(value.is_bytes ? kBytea : kBigint);
  std::string name = absl::StrCat("keiro_", prepared_.size());
  PQsendPrepare(connection_.get(), name.c_str(), statement.sql, static_cast<int>(types.size()),
                types.data());
  KEIRO_RETURN_IF_ERROR(Exchange([](size_t /*index*/, const PGresult* /*result*/) {}));
  prepared_[statement.sql] = std::move(name);
  return absl::OkStatus();
}

void PostgresConnection::Send(const Statement& statement) {
  const size_t count = statement.values.size();
  absl::InlinedVector<uint64_t, 6> numbers(count);
  absl::InlinedVector<const char*, 6> values(count);
  absl::InlinedVector<int, 6> sizes(count);
  const absl::InlinedVector<int, 6> formats(count, kBinary);
  for (size_t i = 0; i < count; ++i) {
    const Value& value = statement.values[i];
    numbers[i] = htobe64(value.number);
    values[i] = value.is_bytes ? value.bytes.data() : reinterpret_cast<const char*>(&numbers[i]);
    sizes[i] = static_cast<int>(value.is_bytes ? value.bytes.size() : sizeof(uint64_t));
  }
  // Nothing may follow a statement that was left out, least of all the COMMIT.
  broken_ = broken_ || PQsendQueryPrepared(connection_.get(), prepared_[statement.sql].c_str(),
                                           static_cast<int>(count), values.data(), sizes.data(),
                                           formats.data(), kBinary) == 0;
}

absl::Status PostgresConnection::Exchange(absl::FunctionRef<void(size_t, const PGresult*)> take) {
  if (broken_ || PQpipelineSync(connection_.get()) == 0)
    return Break(PQerrorMessage(connection_.get()));
  absl::Status status;
  for (size_t index = 0;;) {
    KEIRO_RETURN_IF_ERROR(AwaitResult());
    const Result result(PQgetResult(connection_.get()), PQclear);
    if (result == nullptr) {
      ++index;  // It ends each command's results.
    } else if (PQresultStatus(result.get()) == PGRES_PIPELINE_SYNC) {
      return status;
    } else {
      status.Update(Explain(result.get()));
      if (status.ok()) take(index, result.get());
    }
  }
}

absl::Status PostgresConnection::AwaitResult() {
  PGconn* const raw = connection_.get();
  while (PQstatus(raw) == CONNECTION_OK) {
    const int unsent = PQflush(raw);
    if (unsent < 0) break;
    if (PQisBusy(raw) == 0) return absl::OkStatus();
    const auto events = static_cast<int16_t>(unsent == 0 ? POLLIN : POLLIN | POLLOUT);
    pollfd watched = {.fd = PQsocket(raw), .events = events, .revents = 0};
    if (poll(&watched, 1, kSilenceSeconds * 1000) == 0)
      return Break(absl::StrCat("it has been silent for ", kSilenceSeconds, " s"));
    if (PQconsumeInput(raw) == 0) break;
  }
  return Break(PQerrorMessage(raw));
}

absl::Status PostgresConnection::Explain(const PGresult* result) const {
  if (PQresultStatus(result) != PGRES_FATAL_ERROR) return absl::OkStatus();
  // The codes are those of appendix A of PostgreSQL's manual.
  const auto state = absl::NullSafeStringView(PQresultErrorField(result, PG_DIAG_SQLSTATE));
  if (absl::StartsWith(state, "23") || state == "40001" || state == "40P01") return Conflict();
  if (state == "53100") return DiskFull(name_);
  const char* const primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  const std::string message = OneLine(primary != nullptr ? primary : PQresultErrorMessage(result));
  if (state == "XX001" || state == "XX002" || state == "42P01" || state == "42P07")
    return Damaged(name_, message);
  return absl::UnavailableError(absl::StrCat("cannot use ", name_, ": ", message));
}

absl::Status PostgresConnection::Break(const std::string& cause) {
  broken_ = true;
  return absl::UnavailableError(
      absl::StrCat("no connection to ", name_, ": ", OneLine(cause.c_str())));
}

}  // namespace keiro::store
