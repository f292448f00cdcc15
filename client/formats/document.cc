#include "client/formats/document.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/formats/text_file.h"
#include "client/formats/tmx.h"
#include "nlohmann/json.hpp"

namespace keiro::formats {
namespace {

// The parser has no limit of its own, and takes 50 bytes of memory for each bracket.
absl::Status CheckNesting(absl::string_view file, absl::string_view text) {
  int64_t depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char byte = text[i];
    if (byte == '\\') ++i;
    if (byte == '"') in_string = !in_string;
    if (in_string) continue;
    if (byte == ']' || byte == '}') --depth;
    if ((byte == '[' || byte == '{') && ++depth > kMaxNesting) {
      return ErrorAt(file, LineAt(text, i), absl::StrCat("it nests over ", kMaxNesting, " deep"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<nlohmann::json> ParseJson(absl::string_view file, absl::string_view text) {
  if (absl::Status status = CheckUtf8Text(file, text); !status.ok()) return status;
  if (absl::Status status = CheckNesting(file, text); !status.ok()) return status;
  try {
    return nlohmann::json::parse(text.begin(), text.end(), nullptr, true, /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& error) {
    absl::string_view cause = error.what();  // "[name] cause; last read: 'a token of any length'"
    cause.remove_prefix(cause.find("] ") + 2);
    return ErrorIn(file, absl::StrCat("bad JSON: ", cause.substr(0, cause.find("; last read"))));
  }
}

}  // namespace

struct Node::Document {
  std::string file;
  nlohmann::json root;
  absl::Status status;
};

absl::StatusOr<Node> Node::Parse(const std::string& file, absl::string_view text) {
  if (text.empty()) return ErrorIn(file, "the file is empty");
  absl::StatusOr<nlohmann::json> root = IsXml(text) ? ParseTmx(file, text) : ParseJson(file, text);
  if (!root.ok()) return root.status();
  const auto document = std::make_shared<Document>(Document{file, *std::move(root), {}});
  return Node(document, &document->root, "");
}

const std::string& Node::file() const { return document_->file; }

const absl::Status& Node::status() const { return document_->status; }

bool Node::missing() const { return value_ == nullptr || value_->is_null(); }

bool Node::is_list() const { return !missing() && value_->is_array(); }

Node Node::operator[](absl::string_view key) const {
  if (!missing() && value_->is_object()) {
    for (const auto& [name, value] : value_->get_ref<const nlohmann::json::object_t&>()) {
      if (absl::EqualsIgnoreCase(name, key)) return {document_, &value, std::string{key}};
    }
  }
  return {document_, nullptr, std::string{key}};
}

std::vector<Node> Node::Items() const {
  std::vector<Node> items;
  if (missing()) return items;
  if (!value_->is_structured()) Fail("a list");
  for (auto item = value_->begin(); item != value_->end(); ++item) {
    items.push_back(Node(document_, &*item, value_->is_object() ? item.key() : key_));
  }
  return items;
}

std::string Node::Text() const {
  if (missing() || value_->is_structured()) return "";
  return value_->is_string() ? value_->get<std::string>() : value_->dump();
}

bool Node::Is(absl::string_view keyword) const {
  return absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(Text()), keyword);
}

double Node::Real() const {
  double number = 0;
  if (missing() || (absl::SimpleAtod(Text(), &number) && std::isfinite(number))) return number;
  Fail("a number");
  return 0;
}

int64_t Node::Whole(int64_t least, int64_t most) const {
  double number = 0;
  if (absl::SimpleAtod(Text(), &number) && number == std::floor(number) &&
      number >= static_cast<double>(least) && number <= static_cast<double>(most)) {
    return static_cast<int64_t>(number);
  }
  Fail(absl::StrCat("a whole number from ", least, " to ", most));
  return least;
}

std::vector<uint32_t> Node::Wholes() const {
  std::vector<uint32_t> numbers;
  if (!is_list()) {
    Fail("a list of numbers");
    return numbers;
  }
  numbers.reserve(value_->size());
  for (const nlohmann::json& item : *value_) {
    const bool plain = item.is_number_unsigned() && item.get<uint64_t>() <= UINT32_MAX;
    numbers.push_back(static_cast<uint32_t>(
        plain ? item.get<int64_t>() : Node(document_, &item, key_).Whole(0, UINT32_MAX)));
  }
  return numbers;
}

void Node::Fail(absl::string_view wanted) const {
  if (!status().ok()) return;
  document_->status =
      ErrorIn(file(), absl::StrCat(Quote(key_), missing() ? " is missing" : " has " + Quote(Text()),
                                   ", but must be ", wanted));
}

}  // namespace keiro::formats
