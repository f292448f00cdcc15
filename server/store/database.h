// As much of SQL as the store needs, so that it is written once for SQLite and PostgreSQL.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace keiro::store {

// A BIGINT or a BYTEA. A NULL reads as 0, or as no bytes.
struct Value {
  // NOLINTBEGIN(google-explicit-constructor): so that a statement can list its values.
  Value(int64_t value) : number(value) {}
  Value(uint64_t value) : number(static_cast<int64_t>(value)) {}
  Value(std::string_view value) : bytes(value), is_bytes(true) {}
  Value(const std::string& value) : Value(std::string_view{value}) {}
  // NOLINTEND(google-explicit-constructor)

  int64_t number = 0;
  std::string_view bytes = "";  // NOLINT(readability-redundant-string-init): null would be NULL.
  bool is_bytes = false;
};

// Valid until its visitor returns.
using Row = std::span<const Value>;

struct Statement {
  const char* sql;  // A literal, with $1, $2 and so on. `keiro_now()` is the time in milliseconds.
  std::vector<Value> values = {};
  std::function<void(Row)> visit = nullptr;
};

// Thread-safe.
class Database {
 public:
  enum class Access { kRead, kWrite };

  virtual ~Database() = default;

  // For messages. It holds no password.
  virtual const std::string& name() const = 0;

  // Runs one transaction, which is synced when this returns. A read sees a single moment.
  //
  // Nothing was done after a Conflict, after RESOURCE_EXHAUSTED for a full disk, or after
  // DATA_LOSS. After UNAVAILABLE, all may have been.
  virtual absl::Status Run(Access access, std::span<const Statement> statements) = 0;
};

// A write broke a constraint, which means that another came first. It may be made afresh.
absl::Status Conflict();
bool IsConflict(const absl::Status& status);
template <typename T>
bool IsConflict(const absl::StatusOr<T>& result) {
  return IsConflict(result.status());
}

// Calls `attempt` until it ends in something other than a Conflict, or has had many turns.
auto RetryConflicts(const auto& attempt) {
  constexpr int kMostAttempts = 100;
  for (int turn = 1;; ++turn) {
    auto result = attempt();
    if (!IsConflict(result) || turn == kMostAttempts) return result;
  }
}

// The errors that name a database.
absl::Status Damaged(const std::string& database, const std::string& how);
absl::Status DiskFull(const std::string& database);

}  // namespace keiro::store
