#include "server/transport/tls.h"

#include <array>

#include <boost/asio/ssl/context.hpp>

#include "absl/strings/str_cat.h"
#include "server/grid/status_macros.h"
#include "server/rpc/log.h"
#include "server/transport/secret_file.h"

namespace keiro::transport {
namespace {

using SslContext = boost::asio::ssl::context;

// Reads a file and gives it to `use`, which throws if it is not what is `expected`.
template <typename Use>
absl::StatusOr<std::string> LoadPem(const char* flag, const std::string& path, const char* expected,
                                    Use use) {
  KEIRO_ASSIGN_OR_RETURN(pem, ReadSecretFile(flag, path));
  if (pem.empty())
    return absl::InvalidArgumentError(absl::StrCat(flag, " \"", path, "\" is empty"));
  try {
    use(boost::asio::buffer(pem));
  } catch (const boost::system::system_error& error) {
    return absl::InvalidArgumentError(absl::StrCat(flag, " \"", path, "\" is not ", expected,
                                                   " in PEM form: ", error.code().message()));
  }
  return pem;
}

void SetProtocol(SSL_CTX* context) {
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");  // Those of 1.3 are all sound.
  SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF);  // HTTP knows where a request ends.
  SSL_CTX_set_read_ahead(context, 1);
  // Without a name, OpenSSL fails every resumed session of mutual TLS.
  constexpr std::array<unsigned char, 5> kName = {'k', 'e', 'i', 'r', 'o'};
  SSL_CTX_set_session_id_context(context, kName.data(), kName.size());
}

}  // namespace

absl::StatusOr<Tls> Tls::Load(const TlsFiles& paths) {
  const auto context = std::make_shared<SslContext>(SslContext::tls_server);
  SSL_CTX* const handle = context->native_handle();
  SetProtocol(handle);
  // Otherwise OpenSSL would ask for one at the terminal.
  context->set_password_callback([](size_t, SslContext::password_purpose) { return ""; });

  const auto use_key = [&](auto text) { context->use_private_key(text, SslContext::pem); };
  const auto use_chain = [&](auto text) { context->use_certificate_chain(text); };
  const auto use_ca = [&](auto text) { context->add_certificate_authority(text); };
  KEIRO_ASSIGN_OR_RETURN(
      key, LoadPem("--tls-key", paths.key, "a private key with no passphrase", use_key));
  KEIRO_ASSIGN_OR_RETURN(certificate,
                         LoadPem("--tls-cert", paths.certificate, "a certificate", use_chain));
  if (SSL_CTX_check_private_key(handle) != 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--tls-key \"", paths.key, "\" does not match the first certificate of --tls-cert \"",
        paths.certificate, "\""));
  }
  if (X509_cmp_current_time(X509_get0_notAfter(SSL_CTX_get0_certificate(handle))) < 0)
    rpc::Log(rpc::LogLevel::kWarning, "the certificate has expired", {{"file", paths.certificate}});

  Tls tls = {{certificate, key, ""}, {context, handle}};
  if (paths.client_ca.empty()) return tls;
  KEIRO_ASSIGN_OR_RETURN(ca, LoadPem("--tls-client-ca", paths.client_ca, "a certificate", use_ca));
  tls.pem.client_ca = ca;
  context->set_verify_mode(boost::asio::ssl::verify_peer);
  return tls;
}

}  // namespace keiro::transport
