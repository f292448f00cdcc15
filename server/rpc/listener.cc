#include "server/rpc/listener.h"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <exception>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "spdlog/spdlog.h"

namespace keiro::rpc {

using boost::asio::ip::tcp;

bool Peer::HasGone() {
  pollfd watched = {.fd = socket_.native_handle(), .events = POLLRDHUP, .revents = 0};
  return poll(&watched, 1, 0) > 0;
}

void Peer::Linger() {
  Error error;
  socket_.shutdown(tcp::socket::shutdown_send, error);
  ExpireAfter(std::chrono::seconds(2));
  for (std::array<char, 16 << 10> unread; !error;) read_some(boost::asio::buffer(unread), error);
}

size_t Peer::Transfer(int16_t event, Error& error, absl::FunctionRef<size_t()> attempt) {
  for (auto now = Clock::now(); now < deadline_; now = Clock::now()) {
    const size_t bytes = attempt();
    if (error != boost::asio::error::would_block) return bytes;
    pollfd watched = {.fd = socket_.native_handle(), .events = event, .revents = 0};
    poll(&watched, 1,
         static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(deadline_ - now).count()));
  }
  error = boost::asio::error::timed_out;
  return 0;
}

void Peer::Drop() {
  state_ = State::kDropped;
  shutdown(socket_.native_handle(), SHUT_RDWR);
}

Listener::Listener(const std::string& host, const std::string& port, size_t most,
                   std::function<void(Listener&, Peer&)> serve)
    : most_(most),
      serve_(std::move(serve)),
      acceptor_(io_, tcp::resolver(io_).resolve(host, port)->endpoint()),
      address_(absl::StrFormat("%s", absl::FormatStreamed(acceptor_.local_endpoint()))),
      acceptor_thread_([this] { Accept(); }) {}

Listener::~Listener() {
  Stop({});
  std::unique_lock lock(mutex_);
  const auto all_left = [this] { return peers_.empty(); };
  left_.wait_until(lock, grace_end_, all_left);
  for (Peer& peer : peers_) peer.Drop();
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
  for (Peer& peer : peers_) {
    if (peer.state_ == Peer::State::kIdle) peer.Drop();
  }
}

void Listener::Accept() {
  while (!stopping_) {
    try {
      Admit(acceptor_.accept());
    } catch (const std::exception&) {
      // Out of descriptors or threads, most likely: trying again at once would spin.
      if (!stopping_) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
}

void Listener::Admit(tcp::socket socket) {
  socket.non_blocking(true);
  socket.set_option(tcp::no_delay(true));
  std::list<Peer> newcomer;
  newcomer.emplace_back(std::move(socket));
  std::list<Peer> finished;  // Joined once the lock is free.
  const std::lock_guard lock(mutex_);
  finished.swap(finished_);
  MakeRoom();
  newcomer.front().thread_ = std::jthread([this, peer = newcomer.begin()] { Serve(peer); });
  peers_.splice(peers_.end(), newcomer);
}

void Listener::MakeRoom() {
  size_t held = 0;
  Peer* idlest = nullptr;
  for (Peer& peer : peers_) {
    if (peer.state_ != Peer::State::kDropped) ++held;
    if (peer.state_ != Peer::State::kIdle) continue;
    if (idlest == nullptr || peer.idle_since_ < idlest->idle_since_) idlest = &peer;
  }
  if (held >= most_ && idlest != nullptr) idlest->Drop();
}

void Listener::Serve(std::list<Peer>::iterator peer) {
  try {
    serve_(*this, *peer);
  } catch (const std::exception& error) {
    spdlog::error("closed an HTTP connection: {}", error.what());
  }
  const std::lock_guard lock(mutex_);
  Peer::Error ignored;
  peer->socket_.close(ignored);
  finished_.splice(finished_.end(), peers_, peer);
  left_.notify_all();
}

absl::Status Listener::RunCall(Peer& peer, bool is_stream, absl::FunctionRef<void()> call) {
  std::unique_lock lock(mutex_);
  if (stopping_ || peer.state_ == Peer::State::kDropped)
    return absl::UnavailableError("the server is stopping");
  if (calls_ >= most_ * 3 / 4 || (is_stream && streams_ >= most_ / 2)) {
    return absl::UnavailableError(absl::StrFormat(
        "%d HTTP calls and watches are in progress, which is the limit; try again, or raise "
        "--http-connections",
        calls_));
  }
  ++calls_;
  streams_ += is_stream ? 1 : 0;
  peer.state_ = Peer::State::kInCall;
  lock.unlock();
  const absl::Cleanup leave = [&] {
    lock.lock();
    --calls_;
    streams_ -= is_stream ? 1 : 0;
    peer.state_ = Peer::State::kIdle;
    peer.idle_since_ = Peer::Clock::now();
  };
  call();
  return absl::OkStatus();
}

}  // namespace keiro::rpc
