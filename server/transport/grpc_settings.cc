#include "server/transport/grpc_settings.h"

#include <grpcpp/resource_quota.h>

#include <chrono>

namespace keiro::transport {
namespace {

// More than can be served, since a client would queue any call past it, and never be refused.
constexpr int kMaxCallsPerConnection = 2 * kMaxGrpcThreads;
// gRPC would keep two, and so start a thread for nearly every call that waits for a store.
constexpr int kMostIdleThreads = 128;
constexpr int kMaxRequestBytes = 4 << 20;
constexpr int kMaxMetadataBytes = 16 << 10;
// Half of the 10 s that clients are told, to allow for pings that are delayed and so bunch up.
constexpr auto kLeastPingInterval = std::chrono::seconds(5);

}  // namespace

void SetLimits(const GrpcOptions& options, grpc::ServerBuilder& builder) {
  const auto set_time = [&](const char* name, std::chrono::milliseconds time) {
    builder.AddChannelArgument(name, static_cast<int>(time.count()));
  };
  builder.SetResourceQuota(
      grpc::ResourceQuota().SetMaxThreads(kMaxGrpcThreads).Resize(options.buffer_bytes));
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kMostIdleThreads);
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  // gRPC would inflate a request whole, to a thousand times its size, before it applied that limit.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_METADATA_SIZE, kMaxMetadataBytes);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kMaxCallsPerConnection);
  set_time(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, kHandshakeTime);
  set_time(GRPC_ARG_KEEPALIVE_TIME_MS, std::chrono::seconds(options.keepalive_seconds));
  set_time(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, std::chrono::seconds(options.keepalive_seconds));
  set_time(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, kLeastPingInterval);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);  // No limit.
}

// gRPC itself takes nothing older than TLS 1.2.
std::shared_ptr<grpc::ServerCredentials> CredentialsOf(const Security& security) {
  if (!security.tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      security.mutual_tls() ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
                            : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE);
  const TlsFiles& pem = security.tls->pem;
  options.pem_root_certs = pem.client_ca;
  options.pem_key_cert_pairs = {{pem.key, pem.certificate}};
  return grpc::SslServerCredentials(options);
}

}  // namespace keiro::transport
