#include "flags.h"

#include <cstdint>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace keiro {
namespace {

// A missing host is refused, lest it be taken for every interface.
std::string CheckHostAndPort(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  const bool valid = colon != std::string::npos && colon > 0 &&
                     absl::SimpleAtoi(address.substr(colon + 1), &port) && port <= 65'535;
  return valid ? "" : address + " is not HOST:PORT";
}

// A name or an origin of another form would match no request.
std::string CheckHostName(const std::string& host) {
  const bool valid = host == "*" || host.find_first_of(":/* ") == std::string::npos;
  return valid ? "" : host + " is not a host's name alone, or *";
}

std::string CheckOrigin(const std::string& origin) {
  const size_t scheme = origin.find("://");
  const bool valid =
      origin == "*" || origin.empty() ||
      (scheme != std::string::npos && origin.find_first_of("/* ", scheme + 3) == std::string::npos);
  return valid ? "" : origin + " is not SCHEME://HOST[:PORT], or *";
}

void DefineHttpFlags(CLI::App& app, rpc::HttpOptions& http) {
  app.add_option("--http", http.address, "Where to serve the API as JSON, /metrics and /healthz")
      ->type_name("HOST:PORT")
      ->envname("KEIRO_HTTP")
      ->capture_default_str()
      ->check(CheckHostAndPort);
  app.add_option("--allow-host", http.guard.hosts,
                 "Names by which HTTP calls may come, beside localhost and IP addresses; * for all")
      ->type_name("NAME,...")
      ->envname("KEIRO_ALLOW_HOST")
      ->delimiter(',')
      ->check(CheckHostName);
  app.add_option("--allow-origin", http.guard.origins,
                 "Sites whose pages may make HTTP calls, such as https://game.example; * for all")
      ->type_name("ORIGIN,...")
      ->envname("KEIRO_ALLOW_ORIGIN")
      ->delimiter(',')
      ->check(CheckOrigin);
  app.add_option("--http-connections", http.connections,
                 "The most HTTP connections. Three quarters of them may be in a call")
      ->type_name("COUNT")
      ->envname("KEIRO_HTTP_CONNECTIONS")
      ->capture_default_str()
      ->check(CLI::Range(2, 16'384).description(""));
  app.add_option("--http-timeout", http.timeout_seconds,
                 "How long to wait for an HTTP caller to send or to read")
      ->type_name("SECONDS")
      ->envname("KEIRO_HTTP_TIMEOUT")
      ->capture_default_str()
      ->check(CLI::Range(1, 86'400).description(""));
}

void DefineGrpcFlags(CLI::App& app, std::vector<std::string>& listen, rpc::GrpcOptions& grpc) {
  app.add_option("--listen", listen,
                 "Where to serve gRPC; may be repeated. Port 0 picks a free one")
      ->type_name("HOST:PORT|unix:PATH")
      ->envname("KEIRO_LISTEN")
      ->default_str(listen.front())
      ->check([](const std::string& address) {
        return rpc::IsUnixSocket(address) ? "" : CheckHostAndPort(address);
      });
  app.add_option("--grpc-connections", grpc.connections,
                 "The most gRPC connections, up to half of the limit on open files")
      ->type_name("COUNT")
      ->envname("KEIRO_GRPC_CONNECTIONS")
      ->capture_default_str()
      ->check(CLI::Range(1, 1'000'000).description(""));
  app.add_option("--grpc-memory", grpc.buffer_bytes,
                 "The most memory for gRPC's connections and the messages on their way")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
      ->type_name("SIZE")
      ->envname("KEIRO_GRPC_MEMORY")
      ->default_str(absl::StrCat(grpc.buffer_bytes >> 20, "MiB"))
      ->check(CLI::Range(size_t{16} << 20, size_t{1} << 40).description(""));
  app.add_option("--grpc-keepalive", grpc.keepalive_seconds,
                 "How often to ping a gRPC caller, and how long to wait for its answer")
      ->type_name("SECONDS")
      ->envname("KEIRO_GRPC_KEEPALIVE")
      ->capture_default_str()
      ->check(CLI::Range(1, 86'400).description(""));
}

void DefineSecurityFlags(CLI::App& app, rpc::SecurityOptions& security) {
  const auto add_file = [&](const char* flag, const char* variable, std::string& path,
                            const char* help) {
    return app.add_option(flag, path, help)
        ->type_name("FILE")
        ->envname(variable)
        ->check([](const std::string& given) { return given.empty() ? "it names no file" : ""; });
  };
  add_file("--token-file", "KEIRO_TOKEN_FILE", security.token_file,
           "The tokens that callers need, as lines of TOKEN or TOKEN read-only; SIGHUP reads it "
           "again. KEIRO_TOKEN and KEIRO_READ_TOKEN each give one more");
  add_file("--make-token", "KEIRO_MAKE_TOKEN", security.make_token,
           "If there is no other token, use this token file, and make it if need be");
  app.add_flag("--insecure", security.insecure, "Listen beyond loopback even with no token")
      ->envname("KEIRO_INSECURE");
  CLI::Option* certificate = add_file("--tls-cert", "KEIRO_TLS_CERT", security.tls.certificate,
                                      "Serve both ports by TLS, with this PEM certificate chain");
  CLI::Option* key =
      add_file("--tls-key", "KEIRO_TLS_KEY", security.tls.key, "The certificate's private key");
  certificate->needs(key);
  key->needs(certificate);
  add_file("--tls-client-ca", "KEIRO_TLS_CLIENT_CA", security.tls.client_ca,
           "Let in only callers with a certificate from one of these authorities")
      ->needs(certificate);
}

template <typename Enum>
CLI::Option* AddChoice(CLI::App& app, const char* flag, Enum& value,
                       const std::map<std::string, Enum>& choices, const char* help) {
  const auto choose = [&value, choices](const std::string& name) { value = choices.at(name); };
  return app.add_option_function<std::string>(flag, choose, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""));
}

void DefineLogFlags(CLI::App& app, rpc::LogOptions& log) {
  using rpc::LogFormat;
  using rpc::LogLevel;
  AddChoice(app, "--log-format", log.format,
            {{"json", LogFormat::kJson}, {"text", LogFormat::kText}},
            "The form of the log. By default, text on a terminal and JSON elsewhere")
      ->type_name("json|text")
      ->envname("KEIRO_LOG_FORMAT");
  AddChoice(app, "--log-level", log.level,
            {{"debug", LogLevel::kDebug},
             {"info", LogLevel::kInfo},
             {"warning", LogLevel::kWarning},
             {"error", LogLevel::kError}},
            "The least that is logged")
      ->type_name("debug|info|warning|error")
      ->envname("KEIRO_LOG_LEVEL")
      ->default_str("info");
}

}  // namespace

std::vector<std::string> Flags::TcpAddresses() const {
  std::vector<std::string> addresses = listen;
  std::erase_if(addresses, rpc::IsUnixSocket);
  addresses.push_back(http.address);
  return addresses;
}

void DefineFlags(CLI::App& app, Flags& flags) {
  app.set_version_flag("--version", KEIRO_VERSION);
  app.footer(
      "Examples:\n"
      "  keiro-server\n"
      "  keiro-server --listen 0.0.0.0:7410 --token-file tokens --tls-cert cert.pem --tls-key "
      "key.pem\n"
      "  keiro-server --listen unix:/run/keiro/grpc.sock --index-memory 8GiB\n"
      "  keiro-server --http 127.0.0.1:8080 --allow-origin https://game.example");
  DefineGrpcFlags(app, flags.listen, flags.grpc);
  DefineHttpFlags(app, flags.http);
  DefineSecurityFlags(app, flags.security);
  DefineStoreFlags(app, flags.store);
  DefineLimitFlags(app, flags.limits);
  app.add_option("--drain-seconds", flags.drain_seconds,
                 "After SIGTERM, how long to keep serving with health off")
      ->type_name("SECONDS")
      ->envname("KEIRO_DRAIN_SECONDS")
      ->capture_default_str()
      ->check(CLI::Range(0.0, 3600.0).description(""));
  DefineLogFlags(app, flags.log);
}

}  // namespace keiro
