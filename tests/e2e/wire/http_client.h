// HTTP by hand, so that a test decides every byte and when it is sent.
#pragma once

#include <map>
#include <string>

namespace keiro::e2e {

struct RawReply {
  int status = 0;                              // 0 if the connection closed instead.
  std::map<std::string, std::string> headers;  // By name, in lower case.
  std::string body;                            // Empty for a stream: see ReadChunk.
};

// A request with `headers`, which are whole lines. Host and Content-Type have defaults.
std::string PostText(const std::string& method, const std::string& body,
                     const std::string& headers = "");

// A message of a Connect stream, of under 64 KiB.
std::string InEnvelope(const std::string& message, char flags = 0);

// One connection to a server on IPv4 loopback.
class HttpClient {
 public:
  explicit HttpClient(const std::string& address);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  void Send(const std::string& bytes) const;
  RawReply Read();
  // The next chunk of a stream. Empty after the last.
  std::string ReadChunk();
  // Whatever arrives until the server closes the connection.
  std::string ReadToEnd() { return ReadBytes(std::string::npos); }

  RawReply Ask(const std::string& request) {
    Send(request);
    return Read();
  }

 private:
  // These give what there is if the connection closes first.
  std::string ReadLine();
  std::string ReadBytes(size_t count);
  bool Fill();

  int socket_;
  std::string unread_;
};

}  // namespace keiro::e2e
