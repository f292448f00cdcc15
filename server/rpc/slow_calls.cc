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
constexpr int kItemsSummarised = 4;  // Of each list.
// Other text is left out, so that a new kind of id is secret from the first.
constexpr auto kTextShown = std::to_array<absl::string_view>(
    {"feature", "id", "map", "name", "new_name", "profiles", "remove_link", "remove_obstacle",
     "remove_profile", "sight_profile"});

bool IsShown(const FieldDescriptor& field) {
  return field.cpp_type() != FieldDescriptor::CPPTYPE_STRING ||
         std::ranges::count(kTextShown, field.name()) > 0;
}

// Appends it in protobuf's text format, in a time that does not grow with its size.
void Summarise(const google::protobuf::Message& message, std::string& text) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetTruncateStringFieldLongerThan(world::kMaxNameBytes);
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (!IsShown(*field)) continue;
    const bool is_list = field->is_repeated();
    const int count = is_list ? reflection.FieldSize(message, field) : 1;
    for (int i = 0; i < std::min(count, kItemsSummarised) && text.size() < kLongestSummary; ++i) {
      if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
        absl::StrAppend(&text, field->name(), " { ");
        Summarise(is_list ? reflection.GetRepeatedMessage(message, field, i)
                          : reflection.GetMessage(message, field),
                  text);
        text += "} ";
      } else {
        std::string value;
        printer.PrintFieldValueToString(message, field, is_list ? i : -1, &value);
        absl::StrAppend(&text, field->name(), ": ", value, " ");
      }
    }
    if (count > kItemsSummarised) absl::StrAppend(&text, "(", count, " in all) ");
  }
}

}  // namespace

void LogSlowCall(absl::string_view method, const google::protobuf::Message& request,
                 const Admission::Outcome& outcome, world::Clock::duration took) {
  using Seconds = std::chrono::duration<double>;
  std::string summary;
  Summarise(request, summary);
  LogSeldom(method, LogLevel::kWarning, "slow call",
            {{"method", method},
             {"code", absl::StatusCodeToString(outcome.status.code())},
             {"seconds", Seconds(took).count()},
             {"queued_seconds", Seconds(outcome.queued).count()},
             {"request", absl::StripTrailingAsciiWhitespace(summary)}});
}

}  // namespace keiro::rpc
