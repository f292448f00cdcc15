#include "client/cli/pursuit_replay.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/formats/text_file.h"
#include "google/protobuf/util/json_util.h"

namespace keiro::cli {

void AppendToReplay(const v1::GameFrame& frame, std::string& replay) {
  std::string line;
  google::protobuf::util::MessageToJsonString(frame, &line);  // It fails only on unknown types.
  absl::StrAppend(&replay, line, "\n");
}

absl::Status ParseReplay(absl::string_view file, absl::string_view replay,
                         absl::FunctionRef<absl::Status(const v1::GameFrame&)> take) {
  const absl::StatusOr<std::vector<formats::Line>> lines = formats::SplitLines(file, replay);
  if (!lines.ok()) return lines.status();
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  bool begun = false;
  for (const formats::Line& line : *lines) {
    const std::string text(absl::StripAsciiWhitespace(line.text));
    if (text.empty()) continue;
    v1::GameFrame frame;
    if (!google::protobuf::util::JsonStringToMessage(text, &frame, options).ok() ||
        !frame.has_target())
      return formats::ErrorAt(file, line.number,
                              formats::Quote(text) + " is not a frame of a replay");
    if (!begun && !frame.has_level())
      return formats::ErrorAt(file, line.number, "the first frame of a replay needs its level");
    begun = true;
    if (absl::Status status = take(frame); !status.ok()) return status;
  }
  return begun ? absl::OkStatus() : formats::ErrorIn(file, "it has no frames");
}

}  // namespace keiro::cli
