#include "server/rpc/listener.h"

#include <sys/socket.h>

#include <exception>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "server/rpc/log.h"

namespace keiro::rpc {

using boost::asio::ip::tcp;

void Listener::Connection::Drop() {
  state_ = State::kDropped;
  peer_.Drop();
}

Listener::Listener(const std::string& host, const std::string& port, size_t most,
                   std::function<void(Listener&, Connection&)> serve)
    : most_(most),
      serve_(std::move(serve)),
      acceptor_(io_, tcp::resolver(io_).resolve(host, port)->endpoint()),
      address_(absl::StrFormat("%s", absl::FormatStreamed(acceptor_.local_endpoint()))),
      acceptor_thread_([this] { Accept(); }) {}

Listener::~Listener() {
  Stop({});
  std::unique_lock lock(mutex_);
  const auto all_left = [this] { return connections_.empty(); };
  left_.wait_until(lock, grace_end_, all_left);
  for (Connection& connection : connections_) connection.Drop();
  left_.wait(lock, all_left);
  lock.unlock();
  finished_.clear();
}

void Listener::Stop(Peer::Clock::duration grace) {
  if (stopping_.exchange(true)) return;
  grace_end_ = Peer::Clock::now() + grace;
  shutdown(acceptor_.native_handle(), SHUT_RDWR);  // Ends the wait in Accept.
  acceptor_thread_.join();
  const std::lock_guard lock(mutex_);
  for (Connection& connection : connections_) {
    if (connection.state_ == Connection::State::kIdle) connection.Drop();
  }
}

void Listener::Accept() {
  while (!stopping_) {
    try {
      Admit(acceptor_.accept());
    } catch (const std::exception& error) {
      if (stopping_) return;
      LogSeldom("accept", LogLevel::kError, "cannot accept an HTTP connection",
                {{"error", error.what()}});
      // Out of descriptors or threads, most likely: trying again at once would spin.
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
}

void Listener::Admit(tcp::socket socket) {
  std::list<Connection> newcomer;
  newcomer.emplace_back(std::move(socket));
  std::list<Connection> finished;  // Joined once the lock is free.
  const std::lock_guard lock(mutex_);
  finished.swap(finished_);
  MakeRoom();
  newcomer.front().thread_ =
      std::jthread([this, connection = newcomer.begin()] { Serve(connection); });
  connections_.splice(connections_.end(), newcomer);
}

void Listener::MakeRoom() {
  size_t held = 0;
  Connection* idlest = nullptr;
  for (Connection& connection : connections_) {
    if (connection.state_ != Connection::State::kDropped) ++held;
    if (connection.state_ != Connection::State::kIdle) continue;
    if (idlest == nullptr || connection.idle_since_ < idlest->idle_since_) idlest = &connection;
  }
  if (held >= most_ && idlest != nullptr) idlest->Drop();
}

void Listener::Serve(std::list<Connection>::iterator connection) {
  try {
    serve_(*this, *connection);
  } catch (const std::exception& error) {
    LogSeldom("connection", LogLevel::kError, "closed an HTTP connection",
              {{"error", error.what()}});
  }
  const std::lock_guard lock(mutex_);
  connection->peer_.Close();
  finished_.splice(finished_.end(), connections_, connection);
  left_.notify_all();
}

absl::Status Listener::RunCall(Connection& connection, bool is_stream,
                               absl::FunctionRef<void()> call) {
  std::unique_lock lock(mutex_);
  if (stopping_ || connection.state_ == Connection::State::kDropped)
    return absl::UnavailableError("the server is stopping");
  if (calls_ >= most_ * 3 / 4 || (is_stream && streams_ >= most_ / 2)) {
    return absl::UnavailableError(absl::StrFormat(
        "%d HTTP calls and watches are in progress, which is the limit; try again, or raise "
        "--http-connections",
        calls_));
  }
  ++calls_;
  streams_ += is_stream ? 1 : 0;
  connection.state_ = Connection::State::kInCall;
  lock.unlock();
  const absl::Cleanup leave = [&] {
    lock.lock();
    --calls_;
    streams_ -= is_stream ? 1 : 0;
    connection.state_ = Connection::State::kIdle;
    connection.idle_since_ = Peer::Clock::now();
  };
  call();
  return absl::OkStatus();
}

}  // namespace keiro::rpc
