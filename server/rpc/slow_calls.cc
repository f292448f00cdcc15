#include "server/rpc/slow_calls.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/text_format.h"
#include "server/rpc/log.h"
#include "server/world/names.h"

namespace keiro::rpc {
namespace {

using google::protobuf::FieldDescriptor;

constexpr size_t kLongestSummary = 512;
constexpr int kItemsSummarized = 4;  // Of each list.
constexpr auto kLeftOut = std::to_array<absl::string_view>(
    {"explorer", "game", "group", "pursuit", "upload_id", "page_token", "request_id", "rows"});

// Appends it in protobuf's text format, in a time that does not grow with its size.
void Summarize(const google::protobuf::Message& message, std::string& text) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetTruncateStringFieldLongerThan(world::kMaxNameBytes);
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->type() == FieldDescriptor::TYPE_BYTES ||
        std::ranges::count(kLeftOut, field->name()) > 0)
      continue;
    const bool is_list = field->is_repeated();
    const int count = is_list ? reflection.FieldSize(message, field) : 1;
    for (int i = 0; i < std::min(count, kItemsSummarized) && text.size() < kLongestSummary; ++i) {
      if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
        absl::StrAppend(&text, field->name(), " { ");
        Summarize(is_list ? reflection.GetRepeatedMessage(message, field, i)
                          : reflection.GetMessage(message, field),
                  text);
        text += "} ";
      } else {
        std::string value;
        printer.PrintFieldValueToString(message, field, is_list ? i : -1, &value);
        absl::StrAppend(&text, field->name(), ": ", value, " ");
      }
    }
    if (count > kItemsSummarized) absl::StrAppend(&text, "(", count, " in all) ");
  }
}

}  // namespace

void LogSlowCall(absl::string_view method, const google::protobuf::Message& request,
                 const Admission::Outcome& outcome, world::Clock::duration took) {
  using Seconds = std::chrono::duration<double>;
  std::string summary;
  Summarize(request, summary);
  LogSeldom(method, LogLevel::kWarning, "slow call",
            {{"method", method},
             {"code", absl::StatusCodeToString(outcome.status.code())},
             {"seconds", Seconds(took).count()},
             {"queued_seconds", Seconds(outcome.queued).count()},
             {"request", absl::StripTrailingAsciiWhitespace(summary)}});
}

}  // namespace keiro::rpc
