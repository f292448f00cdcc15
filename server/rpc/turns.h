// Sharing the cores among the calls that compute for long.
//
// As many hold a turn as there are cores, and the others wait, so that each runs at full speed and
// the kernel has few threads to choose among. Calls go in the order in which they came. One that
// has used up a slice goes back in the line, the further the longer it has run, so a huge search
// delays a lesser one by no more than the moment until it next asks.
//
// A turn lapses unless its holder keeps asking for it. So a holder may block on anything, even on a
// lock that a waiter holds, without idling a core for long.

#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/world/clock.h"

namespace keiro::rpc {

class Turn;

// Thread-safe.
class Turns {
 public:
  // The line has `places`. A waiter takes one, or one for each slice that it has used, up to ten.
  Turns(int cores, int places) : cores_(cores), most_places_(places) {}

  int cores() const { return cores_; }
  int most_places() const { return most_places_; }

  int holding() const { return holding_; }
  int waiting() const { return waiting_; }
  // Whether newcomers should be turned away. It is up to the caller to do so.
  bool full() const { return places_ >= most_places_; }

 private:
  friend class Turn;
  using Line = std::multimap<world::Clock::time_point, Turn*>;

  // These need `mutex_` held.
  void Join(Turn& turn);
  void Leave(Turn& turn);  // The line or the holders, if it is among either.
  void Deal(world::Clock::time_point now);

  const int cores_;
  const int most_places_;
  std::mutex mutex_;
  std::vector<Turn*> holders_;
  Line line_;
  // Written with `mutex_` held.
  std::atomic<int> holding_ = 0;
  std::atomic<int> waiting_ = 0;
  std::atomic<int> places_ = 0;
};

// One thread's claim on a core. It costs nothing until it is first asked for.
class Turn {
 public:
  struct Standing {
    world::Clock::time_point rank = {};  // The earliest goes first.
    world::Clock::duration worked = {};
  };

  Turn(Turns& turns, Standing standing) : turns_(turns), standing_(standing) {}
  ~Turn() { Release(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  // Returns once it holds a turn, or false once `abandoned`. Ask at least every few milliseconds.
  bool Keep(absl::FunctionRef<bool()> abandoned);
  void Release();
  // Releases it, to come back as a newcomer.
  void Reset();

  // Whether it has been asked for and not released.
  bool wanted() const { return wanted_; }
  Standing standing() const { return standing_; }
  world::Clock::duration waited() const { return waited_; }

 private:
  friend class Turns;
  enum class State { kOut, kWaiting, kHolding };

  void Charge(world::Clock::time_point now);
  bool Wait(std::unique_lock<std::mutex>& lock, absl::FunctionRef<bool()> abandoned);
  int places() const;

  Turns& turns_;
  Standing standing_;
  world::Clock::duration waited_ = {};
  bool wanted_ = false;

  // Guarded by the mutex of `turns_`.
  State state_ = State::kOut;
  world::Clock::time_point asked_;  // While it holds.
  Turns::Line::iterator place_;     // While it waits.
  std::condition_variable moved_;
};

}  // namespace keiro::rpc
