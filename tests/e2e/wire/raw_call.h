// gRPC calls by name, with no generated code and none of the client library's retries.
#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "keiro/v1/inspect_service.pb.h"

namespace keiro::e2e {

inline constexpr const char* kReflection =
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
// gRPC installs no headers for its messages, so this is `list_services: "*"` on the wire.
inline constexpr const char* kListServices = "\x3a\x01*";

inline absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

inline std::shared_ptr<grpc::Channel> PlainChannel(const std::string& address) {
  return grpc::CreateChannel(address, grpc::InsecureChannelCredentials());
}

// Sends one message to a method of any kind, such as "/keiro.v1.MapService/GetMap", and returns the
// first of the reply.
inline absl::StatusOr<std::string> RawCall(const std::shared_ptr<grpc::Channel>& channel,
                                           const std::string& method, const std::string& request,
                                           const std::string& authorization = "") {
  grpc::ClientContext context;
  if (!authorization.empty()) context.AddMetadata("authorization", authorization);
  grpc::CompletionQueue queue;
  grpc::Slice bytes(request);
  grpc::ByteBuffer reply;
  grpc::Status status;
  grpc::GenericStub stub(channel);
  const auto call = stub.PrepareUnaryCall(&context, method, {&bytes, 1}, &queue);
  call->StartCall();
  call->Finish(&reply, &status, &status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  if (status.ok()) status = reply.DumpToSingleSlice(&bytes);
  if (!status.ok()) return FromGrpc(status);
  return std::string(bytes.begin(), bytes.end());
}

// A request that is answered at once, on the wire and as JSON. As a rule the empty one is, but that
// would have PlayGames play a whole game, so it is asked for more than it may.
inline std::pair<std::string, std::string> IdleRequestOf(
    const google::protobuf::MethodDescriptor& method) {
  if (method.name() == "PlayGames") return {"\x10\xff\xff\x7f", R"({"games": 2097151})"};
  return {"", "{}"};
}

// Every method of every file in proto/keiro/v1, so that a test cannot miss a new one.
inline std::vector<const google::protobuf::MethodDescriptor*> MethodsOfTheProtos() {
  v1::WatchMapRequest::descriptor();  // Links in the one service that the C++ client does not.
  std::vector<const google::protobuf::MethodDescriptor*> methods;
  for (const auto& entry :
       std::filesystem::directory_iterator(KEIRO_SOURCE_DIR "/proto/keiro/v1")) {
    const std::string name = "keiro/v1/" + entry.path().filename().string();
    const auto* file = google::protobuf::DescriptorPool::generated_pool()->FindFileByName(name);
    if (file == nullptr) throw std::logic_error(name + " is not linked into the test");
    for (int s = 0; s < file->service_count(); ++s) {
      for (int m = 0; m < file->service(s)->method_count(); ++m)
        methods.push_back(file->service(s)->method(m));
    }
  }
  return methods;
}

}  // namespace keiro::e2e
