#include "server/rpc/http_server.h"

#include <chrono>
#include <thread>
#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"

namespace keiro::rpc {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using Request = http::request<http::string_body>;
using Response = http::response<http::string_body>;

constexpr int kMaxConnections = 256;
constexpr uint32_t kMaxRequestBytes = 16 << 10;  // Of the header, and of the body.
constexpr auto kTimeForOneExchange = std::chrono::seconds(30);

class BeastServer final : public HttpServer {
 public:
  // Throws if it cannot listen.
  BeastServer(const std::string& host, const std::string& port,
              std::function<std::string()> render_metrics)
      : render_metrics_(std::move(render_metrics)),
        acceptor_(io_, tcp::resolver(io_).resolve(host, port)->endpoint()),
        endpoint_(acceptor_.local_endpoint()) {
    asio::co_spawn(io_, Accept(), asio::detached);
    thread_ = std::jthread([this] { io_.run(); });
  }

  ~BeastServer() override { io_.stop(); }

  std::string address() const override {
    return absl::StrFormat("%s", absl::FormatStreamed(endpoint_));
  }

 private:
  asio::awaitable<void> Accept() {
    while (true) {
      auto [error, socket] = co_await acceptor_.async_accept(asio::as_tuple(asio::use_awaitable));
      if (error) {  // Out of descriptors, most likely: trying again at once would spin.
        asio::steady_timer pause(io_, std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
      } else if (connections_ < kMaxConnections) {
        asio::co_spawn(io_, Converse(boost::beast::tcp_stream(std::move(socket))), asio::detached);
      }
    }
  }

  // A closed connection, a timeout or a malformed request throws, which closes the connection.
  asio::awaitable<void> Converse(boost::beast::tcp_stream stream) {
    ++connections_;
    const absl::Cleanup leave = [this] { --connections_; };
    boost::beast::flat_buffer buffer(2 * kMaxRequestBytes);
    for (bool open = true; open;) {
      http::request_parser<http::string_body> parser;
      parser.header_limit(kMaxRequestBytes);
      parser.body_limit(kMaxRequestBytes);
      stream.expires_after(kTimeForOneExchange);
      co_await http::async_read(stream, buffer, parser, asio::use_awaitable);
      Response response = Respond(parser.get());
      open = response.keep_alive();
      co_await http::async_write(stream, response, asio::use_awaitable);
    }
  }

  Response Respond(const Request& request) const {
    Response response(http::status::ok, request.version());
    response.keep_alive(request.keep_alive());
    response.set(http::field::content_type, "text/plain; version=0.0.4; charset=utf-8");
    const auto path = request.target().substr(0, request.target().find('?'));
    if (path != "/metrics" && path != "/healthz") {
      response.result(http::status::not_found);
      response.body() = "not found; this port serves /metrics and /healthz\n";
    } else if (request.method() != http::verb::get && request.method() != http::verb::head) {
      response.result(http::status::method_not_allowed);
      response.set(http::field::allow, "GET, HEAD");
    } else {
      response.body() = path == "/metrics" ? render_metrics_() : "ok\n";
    }
    response.prepare_payload();
    if (request.method() == http::verb::head) response.body().clear();
    return response;
  }

  std::function<std::string()> render_metrics_;
  int connections_ = 0;
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  tcp::endpoint endpoint_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    const std::string& address, std::function<std::string()> render_metrics) {
  const size_t colon = address.rfind(':');
  const absl::string_view host = absl::string_view(address).substr(0, colon);
  try {
    return std::make_unique<BeastServer>(
        std::string(absl::StripSuffix(absl::StripPrefix(host, "["), "]")),
        address.substr(colon + 1), std::move(render_metrics));
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", address, ": ", error.code().message()));
  }
}

}  // namespace keiro::rpc
