#include "server/transport/grpc_ports.h"

#include <sys/stat.h>

#include <functional>

#include "absl/strings/str_cat.h"
#include "server/rpc/log.h"
#include "server/transport/grpc_settings.h"

namespace keiro::transport {
namespace {

// 0 if it is closed.
ino_t InodeOf(int descriptor) {
  struct stat status = {};
  return fstat(descriptor, &status) == 0 ? status.st_ino : 0;
}

}  // namespace

GrpcPorts::GrpcPorts(const GrpcOptions& options, const Security& security,
                     grpc::ServerBuilder& builder)
    : most_(options.connections),
      patience_(options.keepalive_seconds),
      server_(builder.experimental().AddExternalConnectionAcceptor(
          grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
          CredentialsOf(security))) {}

absl::StatusOr<std::string> GrpcPorts::Listen(const std::string& address) {
  try {
    return acceptors_.emplace_back(address, patience_, std::bind_front(&GrpcPorts::Admit, this))
        .address();
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", address, ": ", error.code().message()));
  }
}

void GrpcPorts::Admit(Acceptor::Socket socket) {
  if (!TakePlace(socket.native_handle())) {
    return rpc::LogSeldom(
        "grpc-connections", rpc::LogLevel::kWarning,
        "refused a connection; raise --grpc-connections, or the limit on open files",
        {{"limit", most_}});
  }
  grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
  connection.fd = socket.release();
  server_->HandleNewConnection(&connection);
}

bool GrpcPorts::TakePlace(int socket) {
  const std::lock_guard lock(mutex_);
  if (open_.size() == most_)
    std::erase_if(open_, [](const auto& entry) { return InodeOf(entry.first) != entry.second; });
  if (open_.size() == most_) return false;
  open_[socket] = InodeOf(socket);
  return true;
}

}  // namespace keiro::transport
