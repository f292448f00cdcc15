#include "server/rpc/http_server.h"

#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "server/rpc/connect_protocol.h"
#include "server/rpc/http_exchange.h"
#include "server/rpc/listener.h"

namespace keiro::rpc {
namespace {

// Answers a request whose method is not one of `allowed`.
void RefuseVerb(Exchange& exchange, absl::string_view allowed) {
  exchange.SetHeader("Allow", allowed);
  const std::string why =
      absl::StrFormat("%s takes %s, not %s", exchange.path(), allowed, exchange.verb());
  ReplyError(exchange, absl::UnimplementedError(why), 405);
}

void AnswerPreflight(Exchange& exchange) {
  exchange.SetHeader("Access-Control-Allow-Methods", "GET, POST");
  exchange.SetHeader("Access-Control-Allow-Headers",
                     exchange.Header("Access-Control-Request-Headers"));
  exchange.SetHeader("Access-Control-Max-Age", "7200");
  exchange.Reply(200, "", "");
}

class RoutingServer final : public HttpServer {
 public:
  // Throws if it cannot listen.
  RoutingServer(HttpOptions options, const Api& api, std::function<std::string()> render_metrics)
      : options_(std::move(options)),
        api_(api),
        render_metrics_(std::move(render_metrics)),
        listener_(HostOf(options_.address),
                  options_.address.substr(options_.address.rfind(':') + 1), options_.connections,
                  [this](Listener& listener, Peer& peer) { Converse(listener, peer); }) {}

  void Stop() override { listener_.Stop(kShutdownGrace); }
  std::string address() const override { return listener_.address(); }

 private:
  void Converse(Listener& listener, Peer& peer) const {
    boost::beast::flat_buffer buffer(2 * Exchange::kMaxHeaderBytes);
    buffer.reserve(buffer.max_size());  // Beast reads no more at a time than there is room for.
    while (!listener.stopping()) {
      Exchange exchange(peer, buffer, std::chrono::seconds(options_.timeout_seconds));
      absl::Status status = exchange.ReadHeader();
      if (absl::IsCancelled(status)) return;
      if (status.ok()) status = Route(listener, peer, exchange);
      if (!status.ok()) ReplyError(exchange, status);
      if (!exchange.reusable() && !listener.stopping()) return peer.Linger();
    }
  }

  // Either replies, or returns the error to reply with.
  absl::Status Route(Listener& listener, Peer& peer, Exchange& exchange) const {
    const absl::string_view path = exchange.path();
    const bool is_probe = path == "/healthz" || path == "/metrics";
    if (absl::Status status = Screen(exchange, is_probe); !status.ok()) return status;

    const Method* method = api_.Find(absl::StripPrefix(path, "/"));
    if (exchange.verb() == "OPTIONS" && !exchange.Header("Origin").empty()) {
      AnswerPreflight(exchange);
    } else if (is_probe) {
      AnswerProbe(exchange);
    } else if (path == "/keiro.v1.PathService/StreamPaths") {
      return absl::UnimplementedError("StreamPaths needs gRPC; over HTTP, use FindPaths");
    } else if (method == nullptr) {
      const std::string why = absl::StrFormat(
          "there is no %s; this port serves /keiro.v1.SERVICE/METHOD, /metrics and /healthz", path);
      ReplyError(exchange, absl::UnimplementedError(why), 404);
    } else if (exchange.verb() != "POST") {
      RefuseVerb(exchange, "POST");
    } else {
      return listener.RunCall(peer, method->stream != nullptr, [&] {
        ServeConnectCall(exchange, *method, [&] { return listener.stopping(); });
      });
    }
    return absl::OkStatus();
  }

  // Applies the guard, and lets a page that passes it read the reply. Probes and scrapes come by
  // names that the server cannot know.
  absl::Status Screen(Exchange& exchange, bool is_probe) const {
    const absl::string_view host = exchange.Header("Host");
    const absl::string_view origin = exchange.Header("Origin");
    absl::Status status = is_probe ? absl::OkStatus() : options_.guard.CheckHost(host);
    status.Update(options_.guard.CheckOrigin(origin, host));
    if (status.ok() && !origin.empty()) {
      exchange.SetHeader("Access-Control-Allow-Origin", origin);
      exchange.SetHeader("Access-Control-Expose-Headers", "*");
      exchange.SetHeader("Vary", "Origin");
    }
    return status;
  }

  void AnswerProbe(Exchange& exchange) const {
    if (exchange.verb() != "GET" && exchange.verb() != "HEAD")
      return RefuseVerb(exchange, "GET, HEAD");
    exchange.Reply(200, "text/plain; version=0.0.4; charset=utf-8",
                   exchange.path() == "/metrics" ? render_metrics_() : "ok\n");
  }

  const HttpOptions options_;
  const Api& api_;
  const std::function<std::string()> render_metrics_;
  Listener listener_;  // Last, so that its threads end first.
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    HttpOptions options, const Api& api, std::function<std::string()> render_metrics) {
  options.guard.hosts.push_back(HostOf(options.address));
  try {
    return std::make_unique<RoutingServer>(options, api, std::move(render_metrics));
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", options.address, ": ", error.code().message()));
  }
}

}  // namespace keiro::rpc
