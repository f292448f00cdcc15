// TCP connections, each served by a thread of its own.
//
// Handlers block, so every call needs a thread anyway, and one that also reads and writes its own
// socket saves two switches a call. What makes that safe is here: no wait is endless, and neither
// calls nor silent connections can take the room that a probe needs.

#pragma once

#include <poll.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace keiro::rpc {

// One connection: a blocking stream, as Beast knows them, that fails once its deadline has passed.
class Peer {
 public:
  using Clock = std::chrono::steady_clock;
  using Error = boost::system::error_code;

  explicit Peer(boost::asio::ip::tcp::socket socket) : socket_(std::move(socket)) {}

  void ExpireAfter(Clock::duration time) { deadline_ = Clock::now() + time; }

  // Whether either end has closed it. Any thread may ask.
  bool HasGone();

  // Says that nothing more will be sent, and discards what arrives for a moment. Closing with bytes
  // unread would reset the connection, and the last reply could be lost.
  void Linger();

  // NOLINTBEGIN(readability-identifier-naming): Beast's names.
  template <typename Buffers>
  size_t read_some(const Buffers& buffers, Error& error) {
    return Transfer(POLLIN, error, [&] { return socket_.read_some(buffers, error); });
  }
  template <typename Buffers>
  size_t write_some(const Buffers& buffers, Error& error) {
    return Transfer(POLLOUT, error, [&] { return socket_.write_some(buffers, error); });
  }
  // Beast asks that the forms which throw be declared, and does not use them.
  template <typename Buffers>
  size_t read_some(const Buffers& buffers);
  template <typename Buffers>
  size_t write_some(const Buffers& buffers);
  // NOLINTEND(readability-identifier-naming)

 private:
  friend class Listener;
  enum class State { kIdle, kInCall, kDropped };

  size_t Transfer(int16_t event, Error& error, absl::FunctionRef<size_t()> attempt);
  // Ends every wait on it, from any thread.
  void Drop();

  boost::asio::ip::tcp::socket socket_;
  Clock::time_point deadline_;

  // The listener's, under its lock.
  State state_ = State::kIdle;
  Clock::time_point idle_since_ = Clock::now();
  std::jthread thread_;
};

// Holds at most `most` connections, and lets three quarters of them be in a call, and half in a
// stream, so that streams leave room for the calls that end them. When it is full,
// a new connection takes the place of the one that has been longest without a call. Thread-safe.
class Listener {
 public:
  // Throws if it cannot listen. `serve` returns when it has done with the connection.
  Listener(const std::string& host, const std::string& port, size_t most,
           std::function<void(Listener&, Peer&)> serve);

  // Stops, waits for the calls until the grace is over, and drops what is left.
  ~Listener();

  const std::string& address() const { return address_; }

  // Runs `call`, during which `peer` keeps its place. UNAVAILABLE if there is no room for it.
  absl::Status RunCall(Peer& peer, bool is_stream, absl::FunctionRef<void()> call);

  // Takes no more connections or calls. Only the thread that owns the listener may call it.
  void Stop(Peer::Clock::duration grace);
  bool stopping() const { return stopping_; }

 private:
  void Accept();
  void Admit(boost::asio::ip::tcp::socket socket);
  void Serve(std::list<Peer>::iterator peer);
  void MakeRoom();  // With `mutex_` held.

  const size_t most_;
  const std::function<void(Listener&, Peer&)> serve_;
  boost::asio::io_context io_;  // Sockets need one, though nothing runs on it.
  boost::asio::ip::tcp::acceptor acceptor_;
  const std::string address_;
  std::atomic<bool> stopping_ = false;
  Peer::Clock::time_point grace_end_;

  std::mutex mutex_;
  std::condition_variable left_;
  size_t calls_ = 0;
  size_t streams_ = 0;  // Among those.
  std::list<Peer> peers_;
  std::list<Peer> finished_;  // Closed, with threads that are still to be joined.
  std::jthread acceptor_thread_;
};

}  // namespace keiro::rpc
