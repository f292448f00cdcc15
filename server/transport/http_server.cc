#include "server/transport/http_server.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "client/web/files.h"
#include "server/grid/status_macros.h"
#include "server/transport/connect_protocol.h"
#include "server/transport/http_exchange.h"
#include "server/transport/listener.h"

namespace keiro::transport {
namespace {

// Answers a request whose method is not one of `allowed`.
void RefuseVerb(Exchange& exchange, absl::string_view allowed) {
  exchange.SetHeader("Allow", allowed);
  const std::string why =
      absl::StrFormat("%s takes %s, not %s", exchange.path(), allowed, exchange.verb());
  ReplyError(exchange, absl::UnimplementedError(why), 405);
}

// Refuses a request that is neither a GET nor a HEAD.
bool CheckIsRead(Exchange& exchange) {
  if (exchange.verb() == "GET" || exchange.verb() == "HEAD") return true;
  RefuseVerb(exchange, "GET, HEAD");
  return false;
}

void AnswerWithFile(Exchange& exchange, const web::File& file) {
  if (!CheckIsRead(exchange)) return;
  exchange.SetHeader("Content-Security-Policy", web::kContentSecurityPolicy);
  exchange.SetHeader("X-Content-Type-Options", "nosniff");
  exchange.SetHeader("Cache-Control", "no-cache");  // The next server may be of another release.
  exchange.Reply(200, file.content_type, file.text);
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
  RoutingServer(HttpOptions options, const rpc::Api& api,
                std::function<std::string()> render_metrics, Security security)
      : options_(std::move(options)),
        security_(std::move(security)),
        api_(api),
        render_metrics_(std::move(render_metrics)),
        listener_(options_.address, std::chrono::seconds(options_.timeout_seconds),
                  options_.connections, std::bind_front(&RoutingServer::Converse, this)) {}

  void SetHealthy(bool healthy) override { healthy_ = healthy; }
  void Stop() override { listener_.Stop(rpc::kShutdownGrace); }
  std::string address() const override { return listener_.address(); }

 private:
  void Converse(Listener& listener, Listener::Connection& connection) const {
    const std::chrono::seconds patience(options_.timeout_seconds);
    Peer& peer = connection.peer();
    peer.ExpireAfter(std::min(patience, kHandshakeTime));
    if (security_.tls && !peer.AcceptTls(security_.tls->context.get())) return;

    boost::beast::flat_buffer buffer(2 * Exchange::kMaxHeaderBytes);
    buffer.reserve(buffer.max_size());  // Beast reads no more at a time than there is room for.
    while (!listener.stopping()) {
      Exchange exchange(peer, buffer, patience);
      absl::Status status = exchange.ReadHeader();
      if (absl::IsCancelled(status)) return;
      if (status.ok()) status = Route(listener, connection, exchange);
      if (!status.ok()) ReplyError(exchange, status);
      if (!exchange.reusable() && !listener.stopping()) return peer.Linger();
    }
  }

  // Either replies, or returns the error to reply with.
  absl::Status Route(Listener& listener, Listener::Connection& connection,
                     Exchange& exchange) const {
    const absl::string_view path = exchange.path();
    const bool is_probe = path == "/healthz" || path == "/metrics";
    KEIRO_RETURN_IF_ERROR(Screen(exchange, is_probe));
    if (exchange.verb() == "OPTIONS" && !exchange.Header("Origin").empty()) {
      AnswerPreflight(exchange);
      return absl::OkStatus();
    }
    if (const web::File* file = web::FindFile({path.data(), path.size()})) {
      AnswerWithFile(exchange, *file);
      return absl::OkStatus();
    }

    const rpc::Method* method = api_.Find(absl::StripPrefix(path, "/"));
    const auto authorize = [&](const rpc::Message* request) {
      return Authorize(connection.peer(), exchange, request);
    };
    if (path != "/healthz")
      KEIRO_RETURN_IF_ERROR(authorize(method != nullptr ? method->request : nullptr));

    if (is_probe) {
      AnswerProbe(exchange);
    } else if (path == "/keiro.v1.PathService/StreamPaths") {
      return absl::UnimplementedError("StreamPaths needs gRPC; over HTTP, use FindPaths");
    } else if (method == nullptr) {
      const std::string why = absl::StrFormat(
          "there is no %s; this port serves /keiro.v1.SERVICE/METHOD, /metrics, /healthz, and the "
          "viewer at /",
          path);
      ReplyError(exchange, absl::UnimplementedError(why), 404);
    } else if (exchange.verb() != "POST") {
      RefuseVerb(exchange, "POST");
    } else {
      return listener.RunCall(connection, method->stream != nullptr, [&] {
        ServeConnectCall(exchange, *method, authorize, [&] { return listener.stopping(); });
      });
    }
    return absl::OkStatus();
  }

  // Whether the caller may make `request`, or if that is null, may be here at all.
  absl::Status Authorize(const Peer& peer, const Exchange& exchange,
                         const rpc::Message* request) const {
    absl::Status status =
        security_.mutual_tls() && !peer.has_certificate()
            ? absl::UnauthenticatedError("this server needs a client certificate")
            : security_.tokens->Authorize(exchange.Header("Authorization"), request);
    if (!status.ok()) LogRefusal(status, peer.address());
    return status;
  }

  // Applies the guard, and lets a page that passes it read the reply. Probes and scrapes come by
  // names that the server cannot know.
  absl::Status Screen(Exchange& exchange, bool is_probe) const {
    const absl::string_view host = exchange.Header("Host");
    const absl::string_view origin = exchange.Header("Origin");
    absl::Status status = is_probe ? absl::OkStatus() : options_.guard.CheckHost(host);
    status.Update(options_.guard.CheckOrigin(origin, host, security_.tls.has_value()));
    if (status.ok() && !origin.empty()) {
      exchange.SetHeader("Access-Control-Allow-Origin", origin);
      exchange.SetHeader("Access-Control-Expose-Headers", "*");
      exchange.SetHeader("Vary", "Origin");
    }
    return status;
  }

  void AnswerProbe(Exchange& exchange) const {
    if (!CheckIsRead(exchange)) return;
    constexpr const char* kType = "text/plain; version=0.0.4; charset=utf-8";
    if (exchange.path() == "/metrics") return exchange.Reply(200, kType, render_metrics_());
    healthy_ ? exchange.Reply(200, kType, "ok\n") : exchange.Reply(503, kType, "not ready\n");
  }

  const HttpOptions options_;
  const Security security_;
  const rpc::Api& api_;
  const std::function<std::string()> render_metrics_;
  std::atomic<bool> healthy_ = false;
  Listener listener_;  // Last, so that its threads end first.
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    HttpOptions options, const rpc::Api& api, std::function<std::string()> render_metrics,
    Security security) {
  options.guard.hosts.push_back(HostOf(options.address));
  try {
    return std::make_unique<RoutingServer>(options, api, std::move(render_metrics),
                                           std::move(security));
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", options.address, ": ", error.code().message()));
  }
}

}  // namespace keiro::transport
