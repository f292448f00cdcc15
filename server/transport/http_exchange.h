#pragma once

#include <cstddef>
#include <string>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "server/transport/peer.h"

namespace keiro::transport {

// One HTTP/1 request and its reply, within limits of size and time. The body is read only when it
// is asked for, so a request can be refused by its header alone.
class Exchange {
 public:
  static constexpr size_t kMaxHeaderBytes = 16 << 10;
  static constexpr size_t kMaxBodyBytes = 4 << 20;

  // `buffer` holds what has arrived and no exchange has used. `patience` is the time allowed for
  // the header, again for the body, and again for each write.
  Exchange(Peer& peer, boost::beast::flat_buffer& buffer, Peer::Clock::duration patience);

  // CANCELLED if the connection ended, or stayed silent, and there is nobody to answer.
  absl::Status ReadHeader();
  absl::string_view verb() const;
  absl::string_view path() const;
  // Empty if the request has none.
  absl::string_view Header(absl::string_view name) const;

  // Waits no later than `deadline`.
  absl::StatusOr<std::string> ReadBody(Peer::Clock::time_point deadline);
  bool HasGone() const { return peer_.HasGone(); }

  // Set any headers. Then either call Reply, or BeginStream, Stream any number of times and
  // EndStream.
  void SetHeader(absl::string_view name, absl::string_view value);
  void Reply(int status, absl::string_view content_type, std::string body);
  void BeginStream(absl::string_view content_type);
  // Returns whether the caller is still reading.
  bool Stream(absl::string_view bytes);
  void EndStream();

  // After the reply: whether the connection can carry another exchange.
  bool reusable() const { return !error_ && response_.keep_alive(); }

 private:
  absl::Status ExplainRead() const;
  void PrepareHeader(int status, absl::string_view content_type);
  template <typename Buffers>
  void Write(const Buffers& buffers);

  Peer& peer_;
  boost::beast::flat_buffer& buffer_;
  const Peer::Clock::duration patience_;
  boost::beast::http::request_parser<boost::beast::http::string_body> parser_;
  boost::beast::http::response<boost::beast::http::string_body> response_;
  Peer::Error error_;  // Of the last read or write.
};

}  // namespace keiro::transport
