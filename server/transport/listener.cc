#include "server/transport/listener.h"

#include <exception>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "server/rpc/log.h"

namespace keiro::transport {

void Listener::Connection::Drop() {
  state_ = State::kDropped;
  peer_.Drop();
}

Listener::Listener(const std::string& address, std::chrono::seconds patience, size_t most,
                   std::function<void(Listener&, Connection&)> serve)
    : most_(most),
      serve_(std::move(serve)),
      acceptor_(address, patience, std::bind_front(&Listener::Admit, this)) {}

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
  acceptor_.Stop();
  const std::lock_guard lock(mutex_);
  for (Connection& connection : connections_) {
    if (connection.state_ == Connection::State::kIdle) connection.Drop();
  }
}

void Listener::Admit(Acceptor::Socket socket) {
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
    rpc::LogSeldom("connection", rpc::LogLevel::kError, "closed an HTTP connection",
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

}  // namespace keiro::transport
