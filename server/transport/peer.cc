#include "server/transport/peer.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <sys/socket.h>

#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/rpc/log.h"

namespace keiro::transport {

Peer::Peer(boost::asio::ip::tcp::socket socket)
    : socket_(std::move(socket)), tls_(nullptr, SSL_free) {}

bool Peer::AcceptTls(SSL_CTX* context) {
  tls_.reset(SSL_new(context));
  if (tls_ == nullptr || SSL_set_fd(tls_.get(), socket_.native_handle()) != 1) return false;
  Error error;
  TransferTls(error, [&] { return SSL_accept(tls_.get()); });
  if (!error) return true;

  const auto failure = ERR_get_error();
  const char* reason = ERR_reason_error_string(failure);
  if (reason == nullptr) return false;  // It left or stayed silent, as a TCP probe does.
  rpc::LogSeldom("handshake", rpc::LogLevel::kWarning, "a TLS handshake failed",
                 {{"peer", address()}, {"error", reason}});
  tls_.reset();
  if (ERR_GET_REASON(failure) == SSL_R_HTTP_REQUEST) {
    constexpr std::string_view kHint = "HTTP/1.0 400 Bad Request\r\n\r\nthis port needs https://\n";
    write_some(boost::asio::buffer(kHint), error);
  }
  Linger();
  return false;
}

bool Peer::has_certificate() const {
  return tls_ != nullptr && SSL_get0_peer_certificate(tls_.get()) != nullptr;
}

std::string Peer::address() const {
  Error ignored;
  return absl::StrFormat("%s", absl::FormatStreamed(socket_.remote_endpoint(ignored)));
}

bool Peer::HasGone() {
  pollfd watched = {.fd = socket_.native_handle(), .events = POLLRDHUP, .revents = 0};
  return poll(&watched, 1, 0) > 0;
}

void Peer::Drop() { shutdown(socket_.native_handle(), SHUT_RDWR); }

void Peer::Linger() {
  if (tls_ != nullptr) SSL_shutdown(tls_.get());
  tls_.reset();
  Error error;
  socket_.shutdown(boost::asio::socket_base::shutdown_send, error);
  ExpireAfter(std::chrono::seconds(2));
  for (std::array<char, 16 << 10> unread; !error;) Read(boost::asio::buffer(unread), error);
}

void Peer::Close() {
  tls_.reset();
  Error ignored;
  socket_.close(ignored);
}

size_t Peer::Read(boost::asio::mutable_buffer buffer, Error& error) {
  if (tls_ == nullptr)
    return Transfer(Wait::kToRead, error, [&] { return socket_.read_some(buffer, error); });
  return TransferTls(
      error, [&] { return SSL_read(tls_.get(), buffer.data(), static_cast<int>(buffer.size())); });
}

size_t Peer::WriteTls(boost::asio::const_buffer buffer, Error& error) {
  return TransferTls(
      error, [&] { return SSL_write(tls_.get(), buffer.data(), static_cast<int>(buffer.size())); });
}

size_t Peer::Transfer(const Wait& wait, Error& error, absl::FunctionRef<size_t()> attempt) {
  for (auto now = Clock::now(); now < deadline_; now = Clock::now()) {
    const size_t bytes = attempt();
    if (error != boost::asio::error::would_block) return bytes;
    const int16_t event = wait == Wait::kToRead ? POLLIN : POLLOUT;
    pollfd watched = {.fd = socket_.native_handle(), .events = event, .revents = 0};
    poll(&watched, 1,
         static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(deadline_ - now).count()));
  }
  error = boost::asio::error::timed_out;
  return 0;
}

size_t Peer::TransferTls(Error& error, absl::FunctionRef<int()> attempt) {
  Wait wait = Wait::kToRead;
  return Transfer(wait, error, [&]() -> size_t {
    ERR_clear_error();
    const int result = attempt();
    switch (const int cause = SSL_get_error(tls_.get(), result)) {
      case SSL_ERROR_NONE:
        error = {};
        return result;
      case SSL_ERROR_WANT_READ:
      case SSL_ERROR_WANT_WRITE:
        wait = cause == SSL_ERROR_WANT_READ ? Wait::kToRead : Wait::kToWrite;
        error = boost::asio::error::would_block;
        return 0;
      case SSL_ERROR_ZERO_RETURN:
        error = boost::asio::error::eof;
        return 0;
      default:
        SSL_set_quiet_shutdown(tls_.get(), 1);  // OpenSSL may send nothing after a fatal error.
        error = boost::asio::error::connection_aborted;
        return 0;
    }
  });
}

}  // namespace keiro::transport
