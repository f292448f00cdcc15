#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "google/protobuf/message.h"

namespace keiro::fuzz {

// Makes requests of any type out of a fuzzer's bytes.
//
// Random messages would nearly all be refused for naming no map. So most bytes give values that
// make sense for the field's name, and the rest give those at the edges of its type. A field that
// it has never heard of is still filled, so the protos can grow without it.
class RequestMaker {
 public:
  explicit RequestMaker(std::string_view bytes) : bytes_(bytes) {}

  bool exhausted() const { return bytes_.empty(); }
  // From 0 to `count` - 1, which is at most 255. Always 0 once it is exhausted.
  int Below(size_t count);

  void Fill(google::protobuf::Message& request);

  // Notes the ids and versions of a reply, for later requests to name.
  void Learn(const google::protobuf::Message& reply);

 private:
  using Field = google::protobuf::FieldDescriptor;

  bool Seldom() { return Below(256) >= 250; }
  template <typename List>
  auto OneOf(const List& list) {
    return std::data(list)[Below(std::size(list))];
  }

  void FillFields(google::protobuf::Message& message);
  int CountOf(const Field& field);
  void AddValue(google::protobuf::Message& message, const Field& field);
  uint64_t Integer(const std::string& name);
  double Real();
  std::string Text(const Field& field);
  std::string Terrain(int cells);

  std::string_view bytes_;
  int items_ = 0;  // Of the lists of this request that must agree in length.
  int side_ = 0;   // Most of its coordinates are below this.
  uint64_t version_ = 0;
  std::map<std::string, std::vector<std::string>> ids_;  // By field.
};

}  // namespace keiro::fuzz
