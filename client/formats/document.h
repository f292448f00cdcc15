// A JSON or TMX file as a tree, in which keys may have any letter case.
//
// A value that is missing reads as empty. One of the wrong kind reads as harmless and fails the
// document, so a reader can take several values and then check status() once.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "nlohmann/json_fwd.hpp"

namespace keiro::formats {

// How deep a document may nest.
inline constexpr int kMaxNesting = 128;

// A value in a document. It keeps the document alive.
class Node {
 public:
  // Parses JSON, or XML into the shape that Tiled gives the same thing in JSON.
  static absl::StatusOr<Node> Parse(const std::string& file, absl::string_view text);

  const std::string& file() const;
  const absl::Status& status() const;  // The document's first fault.

  bool missing() const;
  bool is_list() const;

  Node operator[](absl::string_view key) const;
  std::vector<Node> Items() const;  // Of a list, or of an object.
  const std::string& key() const { return key_; }

  // A string, or a number or a truth value as written.
  std::string Text() const;
  bool Is(absl::string_view keyword) const;
  double Real() const;  // 0 if missing.
  int64_t Whole(int64_t least = INT32_MIN, int64_t most = INT32_MAX) const;
  std::vector<uint32_t> Wholes() const;

 private:
  struct Document;

  Node(std::shared_ptr<Document> document, const nlohmann::json* value, std::string key)
      : document_(std::move(document)), value_(value), key_(std::move(key)) {}

  void Fail(absl::string_view wanted) const;

  std::shared_ptr<Document> document_;
  const nlohmann::json* value_;
  std::string key_;
};

}  // namespace keiro::formats
