#include "tests/bench/sweep/callers.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/text_format.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "tests/bench/benchmark_map.h"
#include "tests/e2e/wire/http_client.h"

namespace keiro::bench::sweep {
namespace {

using google::protobuf::Arena;
using rpc::Message;
using AnyStub = grpc::TemplatedGenericStub<Message, Message>;

// One gRPC call of any kind, a step at a time.
class GrpcCall {
 public:
  GrpcCall(AnyStub& stub, grpc::CompletionQueue& queue, const Prepared& call)
      : stub_(stub), queue_(queue), call_(call), path_("/keiro.v1." + call.method) {}
  ~GrpcCall() {
    if (stream_ != nullptr) context_.TryCancel();
  }

  void Unary() {
    const auto reader = stub_.PrepareUnaryCall(&context_, path_, *call_.request, &queue_);
    reader->StartCall();
    reader->Finish(reply_, &status_, this);
    Require(Await() && status_.ok(), status_.error_message());
  }

  void Open() {
    stream_ = stub_.PrepareCall(&context_, path_, &queue_);
    stream_->StartCall(this);
    Await();
  }
  void Exchange() {
    stream_->Write(*call_.request, this);
    Require(Await() && Read(), "the stream ended");
  }
  void ReadToEnd() {
    stream_->WriteLast(*call_.request, {}, this);
    for (bool more = Await(); more;) more = Read();
    stream_->Finish(&status_, this);
    Require(Await() && status_.ok(), status_.error_message());
  }

 private:
  bool Read() {
    stream_->Read(reply_, this);
    return Await();
  }
  bool Await() {
    void* tag = nullptr;
    bool ok = false;
    return queue_.Next(&tag, &ok) && ok;
  }

  AnyStub& stub_;
  grpc::CompletionQueue& queue_;
  const Prepared call_;
  const std::string path_;
  Arena arena_;
  Message* reply_ = call_.empty_reply->New(&arena_);
  grpc::ClientContext context_;
  grpc::Status status_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<Message, Message>> stream_;
};

}  // namespace

Prepared::Prepared(std::string name, const std::string& text)
    : method(std::move(name)),
      descriptor(google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(
          "keiro.v1." + absl::StrReplaceAll(method, {{"/", "."}}))) {
  Require(descriptor != nullptr, "there is no method " + method);
  google::protobuf::MessageFactory& factory =
      *google::protobuf::MessageFactory::generated_factory();
  empty_reply = factory.GetPrototype(descriptor->output_type());
  request.reset(factory.GetPrototype(descriptor->input_type())->New());
  Require(google::protobuf::TextFormat::ParseFromString(text, request.get()),
          "the request to " + method + " is malformed");
}

struct Service::Clients {
  Clients(const std::string& grpc_address, const std::string& http_address)
      : stub(grpc::CreateChannel(grpc_address, grpc::InsecureChannelCredentials())),
        http(http_address) {}

  AnyStub stub;
  grpc::CompletionQueue queue;
  e2e::HttpClient http;
};

Service::Service()
    : clients_(std::make_unique<Clients>(grpc_->addresses().front(), http_->address())) {}

Service::~Service() = default;

const Message& Service::Answer(const Prepared& call, Arena& arena) {
  Message& reply = *call.empty_reply->New(&arena);
  const auto never = [] { return false; };
  absl::Status status;
  if (call.descriptor->client_streaming()) {
    std::string map;
    status = api_.AnswerStreamed({never}, map, static_cast<v1::StreamPathsRequest&>(*call.request),
                                 static_cast<v1::StreamPathsResponse&>(reply));
  } else if (const rpc::Method& method = *api_.Find("keiro.v1." + call.method); method.stream) {
    status = method.stream({never}, *call.request, [&](const Message& news) {
      reply.CopyFrom(news);
      return true;
    });
  } else {
    status = method.answer({never}, *call.request, reply);
  }
  if (!status.ok()) Require(false, status.ToString());
  return reply;
}

Caller Service::InProcess(const Prepared& call) {
  return [this, call] {
    Arena arena;
    Answer(call, arena);
  };
}

Caller Service::OverGrpc(const Prepared& call) {
  if (call.descriptor->client_streaming()) {
    const auto stream = std::make_shared<GrpcCall>(clients_->stub, clients_->queue, call);
    stream->Open();
    return [stream] { stream->Exchange(); };
  }
  return [this, call] {
    GrpcCall own(clients_->stub, clients_->queue, call);
    if (!call.descriptor->server_streaming()) return own.Unary();
    own.Open();
    own.ReadToEnd();
  };
}

Caller Service::OverHttp(const Prepared& call, rpc::Codec codec) {
  if (call.descriptor->client_streaming()) return nullptr;
  const bool streams = call.descriptor->server_streaming();
  const std::string body = rpc::Encode(codec, *call.request).value();
  const std::string text =
      e2e::PostText(call.method, streams ? e2e::InEnvelope(body) : body,
                    absl::StrCat("Content-Type: application/", streams ? "connect+" : "",
                                 codec == rpc::Codec::kJson ? "json" : "proto", "\r\n"));
  return [&http = clients_->http, text, streams] {
    const e2e::RawReply reply = http.Ask(text);
    Require(reply.status == 200, reply.body);
    for (bool more = streams; more;) more = !http.ReadChunk().empty();
  };
}

// Not an e2e::Process, whose fork would take longer the more maps this process holds.
Caller Service::AsCommand(std::vector<std::string> words) const {
  if (words.empty()) return nullptr;
  words.insert(words.begin(), {KEIRO_COMMAND, "--server", grpc_->addresses().front()});
  return [words]() mutable {
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = -1;
    if (posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0)
      waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    // An answer of "no" is an answer.
    Require(WIFEXITED(status) && WEXITSTATUS(status) <= 1, absl::StrJoin(words, " ") + " failed");
  };
}

}  // namespace keiro::bench::sweep
