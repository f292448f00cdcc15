#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "absl/status/status.h"
#include "server/search/interrupt.h"

namespace keiro::test {

// Stops whatever its thread is doing after this much work, for as long as it lives.
class Fuse final : public search::Interrupt {
 public:
  explicit Fuse(int64_t work, absl::Status why = absl::CancelledError())
      : why_(std::move(why)), scope_(*this, work) {}

 private:
  absl::Status Check(size_t /*bytes*/) override { return why_; }
  absl::Status Grant(size_t /*bytes*/, search::Need /*need*/) override { return absl::OkStatus(); }
  void Yield() override {}
  size_t Spare() const override { return std::numeric_limits<size_t>::max(); }
  bool CatchesRefusals() const override { return false; }

  const absl::Status why_;
  const Scope scope_;
};

}  // namespace keiro::test
