#include "server/rpc/codec.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "google/protobuf/util/json_util.h"

namespace keiro::rpc {
namespace {

constexpr size_t kLongestReason = 300;  // Protobuf quotes a bad value whole.
constexpr int kDeepestList = 32;

// Protobuf limits how deeply objects nest, but not lists, each of which costs it time and memory.
bool NestsTooDeeply(absl::string_view json) {
  int depth = 0;
  char quote = 0;  // That opened the string being read. Protobuf takes either kind.
  for (size_t i = 0; i < json.size() && depth <= kDeepestList; ++i) {
    const char c = json[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else {
      depth += static_cast<int>(c == '[') - static_cast<int>(c == ']');
    }
  }
  return depth > kDeepestList;
}

// Protobuf's reason for refusing some JSON, as one short line.
std::string Reworded(absl::string_view reason) {
  reason = absl::StripPrefix(reason.substr(0, kLongestReason), ":");
  std::string line = absl::StrReplaceAll(
      reason, {{"Cannot find field.", "there is no such field"}, {"\n", " "}, {"^", ""}});
  absl::RemoveExtraAsciiWhitespace(&line);
  return line;
}

}  // namespace

absl::Status Decode(Codec codec, absl::string_view bytes, google::protobuf::Message& message) {
  if (bytes.empty()) return absl::OkStatus();
  if (codec == Codec::kProto) {
    if (message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
      return absl::OkStatus();
    return absl::InvalidArgumentError(absl::StrCat("the body is not a ", message.GetTypeName()));
  }
  bytes = absl::StripPrefix(bytes, "\xEF\xBB\xBF");  // .NET likes to write a byte-order mark.
  if (NestsTooDeeply(bytes)) {
    return absl::InvalidArgumentError(
        absl::StrCat("the JSON has lists more than ", kDeepestList, " deep, which is the limit"));
  }
  const auto status =
      google::protobuf::util::JsonStringToMessage({bytes.data(), bytes.size()}, &message);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the JSON is not a ", message.GetTypeName(), ": ",
                                                 Reworded(std::string{status.message()})));
}

absl::StatusOr<std::string> Encode(Codec codec, const google::protobuf::Message& message) {
  if (codec == Codec::kProto) return message.SerializeAsString();
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json);
  if (!status.ok()) return absl::InternalError(status.ToString());
  json += '\n';
  return json;
}

}  // namespace keiro::rpc
