// How the owner of some work stops it, or limits its memory, from outside the engine.
//
// Every loop that can run long polls the interrupt that is in force on its thread. Once that is
// raised the loop ends as if it had reached a limit, which is never taken for "no path", and leaves
// its scratch memory fit for the next search. With no interrupt in force, nothing is stopped or
// refused.

#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include "absl/status/status.h"

namespace keiro::search {

// What memory is for. As it runs short, each of these is refused before the next.
enum class Need {
  kOptional,  // It only saves time, as an index does.
  kLasting,   // It outlives the work, as a map does.
  kPassing,
};

// For one thread. Its static functions are about the one in force.
class Interrupt {
 public:
  // Work is counted in nodes reached, of about 75 ns each. The owner is asked after this much.
  static constexpr int64_t kWorkPerCheck = 2048;
  // A search polls after this much, so that one which needs less never does.
  static constexpr int64_t kWorkPerPoll = 192;

  // Puts an interrupt in force on this thread, lowered, to be first asked after `work`.
  class Scope {
   public:
    explicit Scope(Interrupt& interrupt, int64_t work = kWorkPerCheck)
        : outer_(std::exchange(current_, &interrupt)) {
      interrupt.reason_ = absl::OkStatus();
      work_left_ = work;
    }
    ~Scope() { current_ = outer_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Interrupt* outer_;
  };

  // What Demand throws.
  struct Refusal : std::bad_alloc {};

  // Counts some work, and returns whether to stop. `bytes` is the memory that the loop has filled
  // so far, and may need again to grow.
  static bool Poll(int64_t work, size_t bytes = 0) {
    return (work_left_ -= work) <= 0 && CheckNow(bytes);
  }

  static bool Raised() { return current_ != nullptr && !current_->reason_.ok(); }
  static absl::Status Reason();  // OK unless it is raised.

  // Asks for memory that is about to be filled. A refusal raises it, with RESOURCE_EXHAUSTED.
  static absl::Status Afford(size_t bytes, Need need = Need::kPassing);
  // The same, for code that has no way to fail and has changed nothing yet. A refusal throws if the
  // owner allows that, and otherwise the code goes on.
  static void Demand(size_t bytes, Need need);
  // Lowers it if it was raised for lack of memory, and returns whether it was.
  static bool ForgiveShortage();
  static size_t SpareBytes();
  // Says that the searching is over for now, so that another thread may have the core.
  static void Pause() {
    if (current_ != nullptr) current_->Yield();
  }

 protected:
  Interrupt() = default;
  ~Interrupt() = default;

 private:
  // An error from either of the first two raises it. Check may take its time.
  virtual absl::Status Check(size_t bytes) = 0;
  virtual absl::Status Grant(size_t bytes, Need need) = 0;
  virtual void Yield() = 0;
  virtual size_t Spare() const = 0;
  virtual bool CatchesRefusals() const = 0;

  static bool CheckNow(size_t bytes);

  // NOLINTBEGIN(readability-identifier-naming): they are private members too.
  static inline constinit thread_local Interrupt* current_ = nullptr;
  static inline constinit thread_local int64_t work_left_ = kWorkPerCheck;
  // NOLINTEND(readability-identifier-naming)

  absl::Status reason_;
};

}  // namespace keiro::search
