// TCP connections, each served by a thread of its own.
//
// Handlers block, so every call needs a thread anyway, and one that also reads and writes its own
// socket saves two switches a call. What makes that safe is here: no wait is endless, and neither
// calls nor silent connections can take the room that a probe needs.

#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/transport/acceptor.h"
#include "server/transport/peer.h"

namespace keiro::transport {

// Holds at most `most` connections, and lets three quarters of them be in a call, and half in a
// stream, so that streams leave room for the calls that end them. When it is full, a new connection
// takes the place of the one that has been longest without a call. Thread-safe.
class Listener {
 public:
  // A peer, and its place in the listener.
  class Connection {
   public:
    explicit Connection(Acceptor::Socket socket) : peer_(std::move(socket)) {}
    Peer& peer() { return peer_; }

   private:
    friend class Listener;
    enum class State { kIdle, kInCall, kDropped };

    void Drop();

    Peer peer_;
    // The listener's, under its lock.
    State state_ = State::kIdle;
    Peer::Clock::time_point idle_since_ = Peer::Clock::now();
    std::jthread thread_;
  };

  // Listens as an Acceptor does. `serve` returns when it has done with the connection.
  Listener(const std::string& address, std::chrono::seconds patience, size_t most,
           std::function<void(Listener&, Connection&)> serve);

  // Stops, waits for the calls until the grace is over, and drops what is left.
  ~Listener();

  const std::string& address() const { return acceptor_.address(); }

  // Runs `call`, during which `connection` keeps its place. UNAVAILABLE if there is no room for it.
  absl::Status RunCall(Connection& connection, bool is_stream, absl::FunctionRef<void()> call);

  // Takes no more connections or calls. Only the thread that owns the listener may call it.
  void Stop(Peer::Clock::duration grace);
  bool stopping() const { return stopping_; }

 private:
  void Admit(Acceptor::Socket socket);
  void Serve(std::list<Connection>::iterator connection);
  void MakeRoom();  // With `mutex_` held.

  const size_t most_;
  const std::function<void(Listener&, Connection&)> serve_;
  std::atomic<bool> stopping_ = false;
  Peer::Clock::time_point grace_end_;

  std::mutex mutex_;
  std::condition_variable left_;
  size_t calls_ = 0;
  size_t streams_ = 0;  // Among those.
  std::list<Connection> connections_;
  std::list<Connection> finished_;  // Closed, with threads that are still to be joined.
  Acceptor acceptor_;               // Last, since it begins at once.
};

}  // namespace keiro::transport
