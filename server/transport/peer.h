#pragma once

#include <openssl/types.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include <boost/asio/buffer.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "absl/functional/function_ref.h"

namespace keiro::transport {

// One connection, with or without TLS: a blocking stream, as Beast knows them, that fails once its
// deadline has passed. One thread uses it, but for HasGone and Drop.
class Peer {
 public:
  using Clock = std::chrono::steady_clock;
  using Error = boost::system::error_code;

  // `socket` must not block.
  explicit Peer(boost::asio::ip::tcp::socket socket);

  void ExpireAfter(Clock::duration time) { deadline_ = Clock::now() + time; }

  // Does the server's side of a handshake, after which all is encrypted. Returns whether it worked.
  bool AcceptTls(SSL_CTX* context);
  // Whether it showed a certificate, which the handshake then checked.
  bool has_certificate() const;

  // HOST:PORT, for the log.
  std::string address() const;

  // Whether either end has closed it.
  bool HasGone();

  // Ends every wait on it.
  void Drop();

  // Says that nothing more will be sent, and discards what arrives for a moment. Closing with bytes
  // unread would reset the connection, and the last reply could be lost.
  void Linger();

  void Close();

  // NOLINTBEGIN(readability-identifier-naming): Beast's names.
  template <typename Buffers>
  size_t read_some(const Buffers& buffers, Error& error) {
    return Read(*boost::asio::buffer_sequence_begin(buffers), error);
  }
  template <typename Buffers>
  size_t write_some(const Buffers& buffers, Error& error) {
    if (tls_ == nullptr)
      return Transfer(Wait::kToWrite, error, [&] { return socket_.write_some(buffers, error); });
    std::array<char, 16 << 10> record;  // One for a whole reply, and not one for each header.
    return WriteTls({record.data(), boost::asio::buffer_copy(boost::asio::buffer(record), buffers)},
                    error);
  }
  // Beast asks that the forms which throw be declared, and does not use them.
  template <typename Buffers>
  size_t read_some(const Buffers& buffers);
  template <typename Buffers>
  size_t write_some(const Buffers& buffers);
  // NOLINTEND(readability-identifier-naming)

 private:
  enum class Wait { kToRead, kToWrite };

  size_t Read(boost::asio::mutable_buffer buffer, Error& error);
  size_t WriteTls(boost::asio::const_buffer buffer, Error& error);
  // Repeats `attempt` for as long as it would block. It may change `wait` for the next.
  size_t Transfer(const Wait& wait, Error& error, absl::FunctionRef<size_t()> attempt);
  // The same for a function of OpenSSL's, which may have to write so as to read, or the reverse.
  size_t TransferTls(Error& error, absl::FunctionRef<int()> attempt);

  boost::asio::ip::tcp::socket socket_;
  std::unique_ptr<SSL, void (*)(SSL*)> tls_;
  Clock::time_point deadline_;
};

}  // namespace keiro::transport
