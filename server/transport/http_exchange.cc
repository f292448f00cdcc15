#include "server/transport/http_exchange.h"

#include <cstdint>
#include <limits>
#include <utility>

#include <boost/asio/write.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace keiro::transport {
namespace {

namespace http = boost::beast::http;

constexpr unsigned kHttp11 = 11;

absl::string_view FromBeast(boost::beast::string_view text) { return {text.data(), text.size()}; }
boost::beast::string_view ToBeast(absl::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Exchange::Exchange(Peer& peer, boost::beast::flat_buffer& buffer, Peer::Clock::duration patience)
    : peer_(peer), buffer_(buffer), patience_(patience) {
  parser_.header_limit(kMaxHeaderBytes);
  parser_.body_limit(std::numeric_limits<uint64_t>::max());  // Until ReadBody.
}

absl::Status Exchange::ReadHeader() {
  peer_.ExpireAfter(patience_);
  http::read_header(peer_, buffer_, parser_, error_);
  return error_ && !parser_.got_some() ? absl::CancelledError() : ExplainRead();
}

absl::string_view Exchange::verb() const { return FromBeast(parser_.get().method_string()); }

absl::string_view Exchange::path() const {
  const absl::string_view target = FromBeast(parser_.get().target());
  return target.substr(0, target.find('?'));
}

absl::string_view Exchange::Header(absl::string_view name) const {
  return FromBeast(parser_.get()[ToBeast(name)]);
}

absl::StatusOr<std::string> Exchange::ReadBody(Peer::Clock::time_point deadline) {
  if (parser_.content_length().value_or(0) > kMaxBodyBytes) {
    error_ = http::error::body_limit;
  } else if (absl::EqualsIgnoreCase(Header("Expect"), "100-continue") &&
             parser_.get().version() >= kHttp11) {
    Write(boost::asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")));
  }
  parser_.body_limit(kMaxBodyBytes);
  peer_.ExpireAfter(std::min<Peer::Clock::duration>(patience_, deadline - Peer::Clock::now()));
  if (!error_ && !parser_.is_done()) http::read(peer_, buffer_, parser_, error_);
  if (error_ && Peer::Clock::now() >= deadline) return absl::CancelledError();
  if (error_) return ExplainRead();
  return std::move(parser_.get().body());
}

absl::Status Exchange::ExplainRead() const {
  if (!error_) return absl::OkStatus();
  if (error_ == http::error::body_limit) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the body is over %d bytes, which is the limit; split the batch, or send a map's cells by "
        "UploadCells",
        kMaxBodyBytes));
  }
  if (error_ == http::error::header_limit || error_ == http::error::buffer_overflow) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the headers are over %d bytes, which is the limit", kMaxHeaderBytes));
  }
  if (error_ == boost::asio::error::timed_out) {
    return absl::DeadlineExceededError(absl::StrFormat(
        "the request did not arrive whole within %d s", patience_ / std::chrono::seconds(1)));
  }
  return absl::InvalidArgumentError(absl::StrCat("the request is not valid HTTP/1.1 (",
                                                 error_.message(), "); gRPC has another port"));
}

void Exchange::SetHeader(absl::string_view name, absl::string_view value) {
  response_.set(ToBeast(name), ToBeast(value));
}

void Exchange::PrepareHeader(int status, absl::string_view content_type) {
  response_.result(status);
  response_.version(parser_.get().version());
  response_.keep_alive(!error_ && parser_.is_done() && parser_.keep_alive());
  if (!content_type.empty()) SetHeader("Content-Type", content_type);
}

void Exchange::Reply(int status, absl::string_view content_type, std::string body) {
  PrepareHeader(status, content_type);
  response_.content_length(body.size());
  if (verb() != "HEAD") response_.body() = std::move(body);
  peer_.ExpireAfter(patience_);
  http::write(peer_, response_, error_);
}

void Exchange::BeginStream(absl::string_view content_type) {
  PrepareHeader(200, content_type);
  // HTTP/1.0 has no chunks, and ends a stream by closing the connection.
  response_.chunked(response_.version() >= kHttp11);
  if (!response_.chunked()) response_.keep_alive(false);
  http::response_serializer<http::string_body> serializer(response_);
  peer_.ExpireAfter(patience_);
  http::write_header(peer_, serializer, error_);
}

bool Exchange::Stream(absl::string_view bytes) {
  const boost::asio::const_buffer buffer(bytes.data(), bytes.size());
  response_.chunked() ? Write(http::make_chunk(buffer)) : Write(buffer);
  return !error_;
}

void Exchange::EndStream() {
  if (response_.chunked()) Write(http::make_chunk_last());
}

template <typename Buffers>
void Exchange::Write(const Buffers& buffers) {
  peer_.ExpireAfter(patience_);
  if (!error_) boost::asio::write(peer_, buffers, error_);
}

}  // namespace keiro::transport
