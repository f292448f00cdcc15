// A server in this process, and each way of calling it. Whatever fails throws.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/rpc/codec.h"
#include "server/transport/grpc_server.h"
#include "server/transport/http_server.h"

namespace keiro::bench::sweep {

// A request, ready to send.
struct Prepared {
  // `name` is as "PathService/FindPath", and `text` in protobuf's text format.
  Prepared(std::string name, const std::string& text);

  std::string method;
  const google::protobuf::MethodDescriptor* descriptor;
  const rpc::Message* empty_reply;
  std::shared_ptr<rpc::Message> request;
};

// Makes one call. Null if that way has none.
using Caller = std::function<void()>;

class Service {
 public:
  Service();
  ~Service();

  world::World& world() { return world_; }

  // Returns the reply, or the last of a stream, which `arena` owns.
  const rpc::Message& Answer(const Prepared& call, google::protobuf::Arena& arena);

  // Through no transport: the handler alone.
  Caller InProcess(const Prepared& call);
  // It encodes the request and decodes the reply. A two-way stream is opened ahead.
  Caller OverGrpc(const Prepared& call);
  // It does neither, since that is the work of another language's library.
  Caller OverHttp(const Prepared& call, rpc::Codec codec);
  // Starts `keiro`, whose output is dropped, and waits for it to end.
  Caller AsCommand(std::vector<std::string> words) const;

 private:
  struct Clients;

  rpc::Metrics metrics_;
  world::World world_;
  rpc::Api api_{world_, metrics_};
  std::unique_ptr<transport::GrpcServer> grpc_ =
      transport::GrpcServer::Start({"127.0.0.1:0"}, api_).value();
  std::unique_ptr<transport::HttpServer> http_ =
      transport::HttpServer::Start({.address = "127.0.0.1:0"}, api_, nullptr).value();
  std::unique_ptr<Clients> clients_;
};

}  // namespace keiro::bench::sweep
