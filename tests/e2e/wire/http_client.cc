#include "tests/e2e/wire/http_client.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace keiro::e2e {

std::string PostText(const std::string& method, const std::string& body,
                     const std::string& headers) {
  const auto unless_given = [&](const char* name, const std::string& value) {
    return absl::StrContains(headers, name) ? "" : absl::StrCat(name, ": ", value, "\r\n");
  };
  return absl::StrCat("POST /keiro.v1.", method, " HTTP/1.1\r\n", headers,
                      unless_given("Host", "localhost"),
                      unless_given("Content-Type", "application/json"),
                      unless_given("Content-Length", std::to_string(body.size())), "\r\n", body);
}

std::string InEnvelope(const std::string& message, char flags) {
  return std::string{flags, 0, 0, static_cast<char>(message.size() >> 8),
                     static_cast<char>(message.size())} +
         message;
}

HttpClient::HttpClient(const std::string& address)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const auto port = static_cast<uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)));
  const sockaddr_in server = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0)
    throw std::runtime_error("cannot connect to " + address);
}

HttpClient::~HttpClient() { close(socket_); }

void HttpClient::Send(const std::string& bytes) const {
  send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

RawReply HttpClient::Read() {
  RawReply reply;
  const std::string first = ReadLine();
  if (first.empty()) return reply;
  reply.status = std::stoi(first.substr(first.find(' ')));
  for (std::string line = ReadLine(); !line.empty(); line = ReadLine()) {
    const size_t colon = line.find(": ");
    reply.headers[absl::AsciiStrToLower(line.substr(0, colon))] = line.substr(colon + 2);
  }
  if (reply.headers.contains("content-length"))
    reply.body = ReadBytes(std::stoul(reply.headers["content-length"]));
  return reply;
}

std::string HttpClient::ReadChunk() {
  std::string chunk = ReadBytes(std::stoul(ReadLine(), nullptr, 16));
  ReadLine();
  return chunk;
}

std::string HttpClient::ReadLine() {
  while (!absl::StrContains(unread_, "\r\n") && Fill()) {
  }
  std::string line = ReadBytes(unread_.find("\r\n"));
  unread_.erase(0, 2);
  return line;
}

std::string HttpClient::ReadBytes(size_t count) {
  while (unread_.size() < count && Fill()) {
  }
  std::string bytes = unread_.substr(0, count);
  unread_.erase(0, count);
  return bytes;
}

bool HttpClient::Fill() {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
  if (count > 0) unread_.append(buffer.data(), count);
  return count > 0;
}

}  // namespace keiro::e2e
