#include "server/store/sqlite.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "server/grid/status_macros.h"
#include "server/store/files.h"
#include "server/store/schema.h"
#include "server/store/sqlite_connection.h"

namespace keiro::store {
namespace {

using Access = Database::Access;

// SQLite's application ids. A backup has its own, since serving it would use versions again.
constexpr int64_t kStoreMark = 0x4B656972;   // "Keir"
constexpr int64_t kBackupMark = 0x4B656942;  // "KeiB"

constexpr const char* kDatabase = "keiro.db";
constexpr const char* kWitness = "keiro.commits";

absl::StatusOr<std::unique_ptr<SqliteConnection>> Initialise(const std::filesystem::path& draft,
                                                             int64_t mark) {
  KEIRO_ASSIGN_OR_RETURN(connection, SqliteConnection::Open(draft, Access::kWrite));
  KEIRO_RETURN_IF_ERROR(connection->Execute(absl::StrCat(
      "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA application_id = ", mark,
      "; BEGIN;", kSchema,
      "CREATE TABLE keiro_commits (count BIGINT NOT NULL); INSERT INTO keiro_commits VALUES (0);"
      "COMMIT")));
  return std::move(connection);
}

// 0 if there is no count.
int64_t ReadWitness(const std::filesystem::path& folder) {
  int64_t commits = 0;
  const auto file = Descriptor::Open(folder / kWitness, O_RDONLY);
  return file.ok() && read(file->number(), &commits, sizeof commits) == sizeof commits ? commits
                                                                                       : 0;
}

// Checks the structure of the whole file, and that it has the commits that were `witnessed` before
// it was opened. The records' checksums do the rest. Returns its mark.
absl::StatusOr<int64_t> Inspect(Database& database, int64_t witnessed) {
  int64_t mark = 0;
  int64_t commits = 0;
  std::string verdict;
  KEIRO_RETURN_IF_ERROR(database.Run(
      Access::kRead, std::array<Statement, 2>{{
                         {"PRAGMA application_id", {}, [&](Row row) { mark = row[0].number; }},
                         {"PRAGMA quick_check(1)", {}, [&](Row row) { verdict = row[0].bytes; }},
                     }}));
  if (mark != kStoreMark && mark != kBackupMark)
    return Damaged(database.name(), "it is empty, or is not Keiro's");
  if (verdict != "ok") return Damaged(database.name(), absl::StrReplaceAll(verdict, {{"\n", " "}}));
  const Statement count = {
      "SELECT count FROM keiro_commits", {}, [&](Row row) { commits = row[0].number; }};
  KEIRO_RETURN_IF_ERROR(database.Run(Access::kRead, {&count, 1}));
  if (commits < witnessed) {
    return Damaged(database.name(),
                   absl::StrFormat("it and its log hold %d commits, but %s has counted %d", commits,
                                   kWitness, witnessed));
  }
  return mark;
}

// SQLite takes damage in its write-ahead log for the torn end of a crash, and drops what follows
// without a word. So commits are counted, both in the database and, once they are synced, in a
// *witness* file. That is never synced, so it may lag, but it cannot be ahead.
class WitnessedDatabase final : public Database {
 public:
  WitnessedDatabase(Descriptor lock, Descriptor witness, std::unique_ptr<SqliteConnection> database)
      : lock_(std::move(lock)), witness_(std::move(witness)), database_(std::move(database)) {}

  // Writes begin only once every map has been read, so a file that has taken one is sound.
  ~WitnessedDatabase() override {
    if (written_ && damage_.ok()) database_->CheckpointOnClose();
  }

  const std::string& name() const override { return database_->name(); }

  absl::Status Run(Access access, std::span<const Statement> statements) override {
    if (access == Access::kRead) {
      absl::Status status = database_->Run(access, statements);
      if (absl::IsDataLoss(status)) {
        const std::lock_guard lock(mutex_);
        damage_ = status;
      }
      return status;
    }
    const std::lock_guard lock(mutex_);
    KEIRO_RETURN_IF_ERROR(damage_);
    int64_t commits = 0;
    std::vector<Statement> counted(statements.begin(), statements.end());
    counted.push_back({"UPDATE keiro_commits SET count = count + 1"});
    counted.push_back(
        {"SELECT count FROM keiro_commits", {}, [&](Row row) { commits = row[0].number; }});
    absl::Status status = database_->Run(access, counted);
    if (absl::IsDataLoss(status)) damage_ = status;
    KEIRO_RETURN_IF_ERROR(status);
    written_ = true;
    std::ignore = pwrite(witness_.number(), &commits, sizeof commits, 0);
    return status;
  }

 private:
  const Descriptor lock_;
  const Descriptor witness_;
  const std::unique_ptr<SqliteConnection> database_;
  std::mutex mutex_;
  bool written_ = false;
  absl::Status damage_;  // Once any has been seen, nothing more is written.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> OpenFolder(const std::filesystem::path& folder) {
  KEIRO_ASSIGN_OR_RETURN(lock, LockFolder(folder));
  const std::filesystem::path file = folder / kDatabase;
  const std::filesystem::path witness_file = folder / kWitness;
  if (!std::filesystem::exists(file)) {
    if (std::filesystem::exists(witness_file)) return Damaged(file, "it is missing");
    KEIRO_RETURN_IF_ERROR(CreateWhole(
        file, [](const auto& draft) { return Initialise(draft, kStoreMark).status(); }));
  }
  // SQLite would delete the log of an empty file.
  if (std::filesystem::is_empty(file)) return Damaged(file, "it is empty");
  KEIRO_ASSIGN_OR_RETURN(connection, SqliteConnection::Open(file, Access::kWrite));
  KEIRO_ASSIGN_OR_RETURN(mark, Inspect(*connection, ReadWitness(folder)));
  if (mark == kBackupMark) {
    return absl::FailedPreconditionError(absl::StrCat(
        connection->name(),
        " is a backup; move it out of the folder, and give it to `keiro-server restore`"));
  }
  KEIRO_ASSIGN_OR_RETURN(witness, Descriptor::Open(witness_file, O_WRONLY | O_CREAT));
  KEIRO_RETURN_IF_ERROR(
      connection->Execute("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216"));
  return std::make_unique<WitnessedDatabase>(std::move(lock), std::move(witness),
                                             std::move(connection));
}

absl::StatusOr<std::unique_ptr<Database>> ReadFolder(const std::filesystem::path& folder) {
  return OpenFile(folder / kDatabase, ReadWitness(folder));
}

absl::StatusOr<std::unique_ptr<Database>> OpenFile(const std::filesystem::path& file,
                                                   int64_t least_commits) {
  KEIRO_ASSIGN_OR_RETURN(connection, SqliteConnection::Open(file, Access::kRead));
  KEIRO_RETURN_IF_ERROR(Inspect(*connection, least_commits).status());
  return std::move(connection);
}

absl::Status CreateBackup(const std::filesystem::path& file,
                          absl::FunctionRef<absl::Status(std::unique_ptr<Database>)> fill) {
  if (std::filesystem::exists(file))
    return absl::AlreadyExistsError(absl::StrCat(file.string(), " exists; choose another name"));
  return CreateWhole(file, [&](const std::filesystem::path& draft) {
    KEIRO_ASSIGN_OR_RETURN(connection, Initialise(draft, kBackupMark));
    return fill(std::move(connection));
  });
}

}  // namespace keiro::store
