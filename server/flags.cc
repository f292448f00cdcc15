#include "flags.h"

#include <CLI/CLI.hpp>
#include <cstdint>
#include <map>
#include <type_traits>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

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

// The message leaves the value out, since it may hold a password.
std::string CheckStore(const std::string& store) {
  const bool valid = store == "sqlite" || store == "memory" ||
                     absl::StartsWith(store, "postgresql://") ||
                     absl::StartsWith(store, "postgres://");
  return valid ? "" : "it must be sqlite, memory, or a URL that begins with postgresql://";
}

std::string CheckPath(const std::string& path) { return path.empty() ? "it is empty" : ""; }

// Gives --http-timeout the variable KEIRO_HTTP_TIMEOUT.
CLI::Option* WithVariable(CLI::Option* option) {
  const std::string name = absl::StrReplaceAll(option->get_single_name(), {{"-", "_"}});
  return option->envname("KEIRO_" + absl::AsciiStrToUpper(name));
}

template <typename Value>
CLI::Option* AddFlag(CLI::App& app, const char* flag, const char* type, Value& value,
                     const char* help) {
  return WithVariable(app.add_option(flag, value, help)->type_name(type));
}

template <typename Number>
void AddNumber(CLI::App& app, const char* flag, const char* type, Number& value,
               std::type_identity_t<Number> least, std::type_identity_t<Number> most,
               const char* help) {
  AddFlag(app, flag, type, value, help)
      ->capture_default_str()
      ->check(CLI::Range(least, most).description(""));
}

CLI::Option* AddSize(CLI::App& app, const char* flag, size_t& bytes, const char* help) {
  return AddFlag(app, flag, "SIZE", bytes, help)
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
      ->default_str(bytes >> 30 > 0 ? absl::StrCat(bytes >> 30, "GiB")
                                    : absl::StrCat(bytes >> 20, "MiB"));
}

CLI::Option* AddFile(CLI::App& app, const char* flag, std::string& path, const char* help) {
  return AddFlag(app, flag, "FILE", path, help)->check([](const std::string& given) {
    return given.empty() ? "it names no file" : "";
  });
}

template <typename Enum>
CLI::Option* AddChoice(CLI::App& app, const char* flag, const char* type, Enum& value,
                       const std::map<std::string, Enum>& choices, const char* help) {
  const auto choose = [&value, choices](const std::string& name) { value = choices.at(name); };
  return WithVariable(app.add_option_function<std::string>(flag, choose, help))
      ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))
      ->type_name(type);
}

void DefineGrpcFlags(CLI::App& app, std::vector<std::string>& listen,
                     transport::GrpcOptions& grpc) {
  AddFlag(app, "--listen", "HOST:PORT|unix:PATH", listen,
          "Where to serve gRPC; may be repeated. Port 0 picks a free one")
      ->default_str(listen.front())
      ->check([](const std::string& address) {
        return transport::IsUnixSocket(address) ? "" : CheckHostAndPort(address);
      });
  AddNumber(app, "--grpc-connections", "COUNT", grpc.connections, 1, 1'000'000,
            "The most gRPC connections, up to half of the limit on open files");
  AddSize(app, "--grpc-memory", grpc.buffer_bytes,
          "The most memory for gRPC's connections and the messages on their way")
      ->check(CLI::Range(size_t{16} << 20, size_t{1} << 40).description(""));
  AddNumber(app, "--grpc-keepalive", "SECONDS", grpc.keepalive_seconds, 1, 86'400,
            "How often to ping a gRPC caller, and how long to wait for its answer");
}

void DefineHttpFlags(CLI::App& app, transport::HttpOptions& http) {
  AddFlag(app, "--http", "HOST:PORT", http.address,
          "Where to serve the API as JSON, /metrics and /healthz")
      ->capture_default_str()
      ->check(CheckHostAndPort);
  AddFlag(app, "--allow-host", "NAME,...", http.guard.hosts,
          "Names by which HTTP calls may come, beside localhost and IP addresses; * for all")
      ->delimiter(',')
      ->check(CheckHostName);
  AddFlag(app, "--allow-origin", "ORIGIN,...", http.guard.origins,
          "Sites whose pages may make HTTP calls, such as https://game.example; * for all")
      ->delimiter(',')
      ->check(CheckOrigin);
  AddNumber(app, "--http-connections", "COUNT", http.connections, 2, 16'384,
            "The most HTTP connections. Three quarters of them may be in a call");
  AddNumber(app, "--http-timeout", "SECONDS", http.timeout_seconds, 1, 86'400,
            "How long to wait for an HTTP caller to send or to read");
}

void DefineSecurityFlags(CLI::App& app, transport::SecurityOptions& security) {
  AddFile(app, "--token-file", security.token_file,
          "The tokens that callers need, as lines of TOKEN or TOKEN read-only; SIGHUP reads it "
          "again. KEIRO_TOKEN and KEIRO_READ_TOKEN each give one more");
  AddFile(app, "--make-token", security.make_token,
          "If there is no other token, use this token file, and make it if need be");
  WithVariable(
      app.add_flag("--insecure", security.insecure, "Listen beyond loopback even with no token"));
  CLI::Option* certificate = AddFile(app, "--tls-cert", security.tls.certificate,
                                     "Serve both ports by TLS, with this PEM certificate chain");
  CLI::Option* key = AddFile(app, "--tls-key", security.tls.key, "The certificate's private key");
  certificate->needs(key);
  key->needs(certificate);
  AddFile(app, "--tls-client-ca", security.tls.client_ca,
          "Let in only callers with a certificate from one of these authorities")
      ->needs(certificate);
}

void DefineStoreFlags(CLI::App& app, Flags& flags) {
  AddFlag(app, "--store", "sqlite|postgresql://...|memory", flags.store,
          "Where to keep maps: in --data-dir, in a database that replicas share, or nowhere")
      ->capture_default_str()
      ->check(CheckStore);
  AddFlag(app, "--data-dir", "DIR", flags.data_dir,
          "The folder for SQLite, which is made if need be")
      ->capture_default_str()
      ->check(CheckPath);
  AddNumber(app, "--idle-map-seconds", "SECONDS", flags.world.idle_map_seconds, 1, 1'000'000'000,
            "How long a replica keeps a map in memory that nobody asks it about");
  const auto add_command = [&](const char* name, Flags::Command command, const char* help,
                               const char* file_help) {
    app.add_subcommand(name, help)
        ->fallthrough()
        ->footer("--store and --data-dir name the store, as they do for serving.")
        ->callback([&flags, command] { flags.command = command; })
        ->add_option("FILE", flags.backup_file, file_help)
        ->required()
        ->check(CheckPath);
  };
  add_command("backup", Flags::Command::kBackUp,
              "Copy the store's maps to a file, even while it is being served",
              "A file that does not exist yet");
  add_command("restore", Flags::Command::kRestore, "Put a backup's maps into a store that has none",
              "The backup");
  app.require_subcommand(0, 1);
}

void DefineLimitFlags(CLI::App& app, Flags& flags) {
  AddSize(app, "--memory", flags.memory_bytes,
          "The most memory for everything. By default, 80% of the control group's limit or of the "
          "machine's")
      ->default_str("")
      ->check(CLI::Range(size_t{64} << 20, size_t{1} << 50).description(""));
  AddSize(app, "--index-memory", flags.world.index_bytes,
          "The most memory for the indexes of all maps");
  AddSize(app, "--session-memory", flags.world.session_bytes, "The most memory for all sessions");
  rpc::AdmissionOptions& admission = flags.api.admission;
  AddNumber(app, "--cores", "COUNT", admission.cores, 1, 1024,
            "How many long calls compute at once");
  AddNumber(app, "--queue", "COUNT", admission.queue_per_core, 1, 1024,
            "How many more may wait, for each core, before calls are shed");
  AddNumber(app, "--max-calls", "COUNT", admission.most_calls, 2, 2000,
            "The most calls in progress, less watches. Half of them may change maps or sessions");
  AddNumber(app, "--slow-seconds", "SECONDS", flags.api.slow_seconds, 0, 86'400,
            "Log the calls that take longer");
  AddNumber(app, "--drain-seconds", "SECONDS", flags.drain_seconds, 0, 3600,
            "After SIGTERM, how long to keep serving with health off");
}

void DefineLogFlags(CLI::App& app, rpc::LogOptions& log) {
  using rpc::LogFormat;
  using rpc::LogLevel;
  AddChoice(app, "--log-format", "json|text", log.format,
            {{"json", LogFormat::kJson}, {"text", LogFormat::kText}},
            "The form of the log. By default, text on a terminal and JSON elsewhere");
  AddChoice(app, "--log-level", "debug|info|warning|error", log.level,
            {{"debug", LogLevel::kDebug},
             {"info", LogLevel::kInfo},
             {"warning", LogLevel::kWarning},
             {"error", LogLevel::kError}},
            "The least that is logged")
      ->default_str("info");
}

}  // namespace

std::vector<std::string> Flags::TcpAddresses() const {
  std::vector<std::string> addresses = listen;
  std::erase_if(addresses, transport::IsUnixSocket);
  addresses.push_back(http.address);
  return addresses;
}

store::Location Flags::StoreLocation() const {
  if (store == "memory") return {};
  if (store == "sqlite") return {store::Location::Kind::kFolder, data_dir};
  return {store::Location::Kind::kPostgres, store};
}

std::optional<int> ParseFlags(int argc, char** argv, Flags& flags) {
  CLI::App app("Serves exact shortest paths on grid maps, over gRPC and HTTP.", "keiro-server");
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
  DefineStoreFlags(app, flags);
  DefineLimitFlags(app, flags);
  DefineLogFlags(app, flags.log);
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitError;
  }
}

}  // namespace keiro
