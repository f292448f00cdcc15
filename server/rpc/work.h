#pragma once

#include <chrono>
#include <cstddef>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/rpc/turns.h"
#include "server/search/interrupt.h"
#include "server/world/process_memory.h"

namespace keiro::rpc {

// What a call is told when the line for the cores is full.
absl::Status QueueIsFull(const Turns& turns);

// One thread's work for a call, as the engine's interrupt.
//
// Nobody knows what a query will cost until it runs, so every call begins at once, and a small one
// ends before this hears of it. One that goes on must hold a turn, claim the memory that it fills,
// and still have a caller. If no turn is free it lets go of everything, waits, and begins again, so
// the line holds no locks and no scratch memory.
class Work final : public search::Interrupt {
 public:
  static constexpr std::chrono::nanoseconds kTimePerWork{75};

  // Whether it has changed nothing whenever it searches, and so can still be refused.
  enum class Stage { kRefusable, kUnderWay };

  Work(Turns& turns, absl::FunctionRef<bool()> abandoned, Stage stage)
      : Work(turns, abandoned, stage, {}) {}

  // Runs `job` under this interrupt. If that is raised, an error of the job's becomes its reason.
  // A refusable job that fails so may be run again: when its turn comes, and on one core if there
  // was no memory for all.
  absl::Status Run(absl::FunctionRef<absl::Status()> job);

  // Whether the job would be done sooner by RunOnEveryCore.
  bool HasIdleCore() const {
    return !crowded_out_ && turns_.holding() + (turn_.wanted() ? 0 : 1) < turns_.cores();
  }
  // From within Run: runs `part` once for each core, each time under an interrupt of its own.
  absl::Status RunOnEveryCore(absl::FunctionRef<absl::Status()> part);
  int cores() const { return turns_.cores(); }

  // Gives back its turn and its memory, between the messages of a stream.
  void Rest();

  world::Clock::duration waited() const { return turn_.waited(); }

 private:
  Work(Turns& turns, absl::FunctionRef<bool()> abandoned, Stage stage, Turn::Standing standing)
      : turns_(turns), abandoned_(abandoned), stage_(stage), turn_(turns, standing) {}

  absl::Status Attempt(absl::FunctionRef<absl::Status()> job);
  void FreeMemory();
  absl::Status Check(size_t bytes) override;
  absl::Status Grant(size_t bytes, search::Need need) override { return claim_.Add(bytes, need); }
  void Yield() override { turn_.Release(); }
  size_t Spare() const override { return world::SpareMemory(search::Need::kPassing); }
  bool CatchesRefusals() const override { return stage_ == Stage::kRefusable; }

  Turns& turns_;
  const absl::FunctionRef<bool()> abandoned_;
  const Stage stage_;
  bool is_newcomer_ = stage_ == Stage::kRefusable;  // Until it has been let into the line.
  bool stepped_back_ = false;
  bool crowded_out_ = false;
  Turn turn_;
  world::MemoryClaim claim_;
  size_t claimed_for_loops_ = 0;
  world::Clock::time_point next_look_;  // At whether it is abandoned.
};

}  // namespace keiro::rpc
