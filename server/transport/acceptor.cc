#include "server/transport/acceptor.h"

#include <netinet/tcp.h>
#include <sys/socket.h>

#include <exception>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/rpc/log.h"
#include "server/transport/http_guard.h"

namespace keiro::transport {

using boost::asio::ip::tcp;

Acceptor::Acceptor(const std::string& address, std::chrono::seconds patience,
                   std::function<void(Socket)> admit)
    : patience_(patience), admit_(std::move(admit)) {
  const size_t port_at = address.rfind(':') + 1;
  const auto found = tcp::resolver(io_).resolve(HostOf(address), address.substr(port_at));
  boost::system::error_code missing;
  for (tcp::endpoint endpoint : std::set<tcp::endpoint>(found.begin(), found.end())) {
    if (!ports_.empty()) endpoint.port(ports_.front().local_endpoint().port());
    try {
      ports_.emplace_back(io_, endpoint);
    } catch (const boost::system::system_error& error) {
      if (error.code() == boost::asio::error::address_in_use) throw;
      missing = error.code();  // As ::1 is for `localhost`, on a machine without IPv6.
    }
  }
  if (ports_.empty()) throw boost::system::system_error(missing);
  address_ = absl::StrCat(address.substr(0, port_at), ports_.front().local_endpoint().port());
  for (tcp::acceptor& port : ports_) threads_.emplace_back([this, &port] { Accept(port); });
}

void Acceptor::Stop() {
  stopping_ = true;
  for (tcp::acceptor& port : ports_) shutdown(port.native_handle(), SHUT_RDWR);  // Ends its wait.
  threads_.clear();
}

void Acceptor::Accept(tcp::acceptor& port) {
  const auto millis = static_cast<unsigned>(patience_.count());
  while (!stopping_) {
    try {
      Socket socket = port.accept();
      socket.non_blocking(true);
      socket.set_option(tcp::no_delay(true));
      setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_USER_TIMEOUT, &millis, sizeof millis);
      admit_(std::move(socket));
    } catch (const std::exception& error) {
      if (stopping_) return;
      rpc::LogSeldom("accept", rpc::LogLevel::kError, "cannot accept a connection",
                     {{"address", address_}, {"error", error.what()}});
      // Out of descriptors or threads, most likely: trying again at once would spin.
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
}

}  // namespace keiro::transport
