#include "server/transport/security.h"

#include <algorithm>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"
#include "server/rpc/log.h"
#include "server/transport/http_guard.h"

namespace keiro::transport {
namespace {

// Whether every address that its host stands for is a loopback one.
absl::StatusOr<bool> IsLoopback(const std::string& address) {
  namespace ip = boost::asio::ip;
  boost::asio::io_context io;
  boost::system::error_code error;
  const auto found = ip::tcp::resolver(io).resolve(HostOf(address), "0", error);
  if (error)
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", address, ": ", error.message()));
  return std::all_of(found.begin(), found.end(), [](const ip::tcp::endpoint& endpoint) {
    const ip::address host = endpoint.address();
    return host.is_v6() && host.to_v6().is_v4_mapped()
               ? ip::make_address_v4(ip::v4_mapped, host.to_v6()).is_loopback()
               : host.is_loopback();
  });
}

absl::Status CheckExposure(const Security& security, bool insecure, const std::string& address) {
  KEIRO_ASSIGN_OR_RETURN(loopback, IsLoopback(address));
  if (loopback || security.mutual_tls()) return absl::OkStatus();
  if (security.tokens->required()) {
    if (!security.tls)
      rpc::Log(rpc::LogLevel::kWarning, "without TLS, tokens cross the network in the clear",
               {{"address", address}});
  } else if (insecure) {
    rpc::Log(rpc::LogLevel::kWarning, "insecure: whoever reaches this address can change every map",
             {{"address", address}});
  } else {
    return absl::FailedPreconditionError(absl::StrCat(
        address,
        " is beyond loopback, where anyone could change every map; give a token with KEIRO_TOKEN "
        "or --token-file, or pass --insecure"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Security> Security::Open(const SecurityOptions& options,
                                        const std::vector<std::string>& addresses) {
  Security security;
  if (!options.tls.certificate.empty()) {
    KEIRO_ASSIGN_OR_RETURN(tls, Tls::Load(options.tls));
    security.tls = std::move(tls);
  }
  TokenSources sources = TokenSources::WithEnvironment(options.token_file);
  if (sources.empty() && !options.insecure && !options.make_token.empty()) {
    KEIRO_RETURN_IF_ERROR(MakeTokenFile(options.make_token));
    sources.file = options.make_token;
  }
  security.tokens = std::make_shared<Tokens>(std::move(sources));
  KEIRO_RETURN_IF_ERROR(security.tokens->Load());
  for (const std::string& address : addresses) {
    KEIRO_RETURN_IF_ERROR(CheckExposure(security, options.insecure, address));
  }
  return security;
}

std::string Security::Describe() const {
  const char* transport = tls ? "TLS" : "no TLS";
  return absl::StrCat(tokens->required() ? "tokens, " : "no tokens, ",
                      mutual_tls() ? "mutual TLS" : transport);
}

void LogRefusal(const absl::Status& refusal, absl::string_view peer) {
  rpc::LogSeldom(absl::StatusCodeToString(refusal.code()), rpc::LogLevel::kWarning,
                 "refused a call", {{"peer", peer}, {"error", refusal.message()}});
}

}  // namespace keiro::transport
