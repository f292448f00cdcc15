// A TCP port, for either protocol.

#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <list>
#include <string>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace keiro::transport {

// Accepts connections on threads of its own, and keeps trying when the process is short of
// descriptors. It must outlive the socket objects that it gives out.
class Acceptor {
 public:
  using Socket = boost::asio::ip::tcp::socket;

  // Listens on each of this machine's addresses that HOST:PORT stands for, or throws. `admit` may
  // be called on several threads at once.
  //
  // Its sockets do not block or delay. One ends if what it sends is unacknowledged for `patience`,
  // or a watch whose machine has died would last until the kernel gave up, in a quarter of an hour.
  Acceptor(const std::string& address, std::chrono::seconds patience,
           std::function<void(Socket)> admit);
  ~Acceptor() { Stop(); }

  // HOST:PORT, with the port that was picked in place of 0.
  const std::string& address() const { return address_; }

  // Refuses further connections, and waits for `admit` to return.
  void Stop();

 private:
  void Accept(boost::asio::ip::tcp::acceptor& port);

  const std::chrono::milliseconds patience_;
  const std::function<void(Socket)> admit_;
  boost::asio::io_context io_;  // Sockets need one, though nothing runs on it.
  std::list<boost::asio::ip::tcp::acceptor> ports_;
  std::string address_;
  std::atomic<bool> stopping_ = false;
  std::list<std::jthread> threads_;
};

}  // namespace keiro::transport
