#pragma once

#include <string>

#include "keiro/client.h"

namespace keiro::load {

// The name of a load test's own map. Whatever is made under it is deleted with this object.
class TestMap {
 public:
  // A name that nobody can guess.
  explicit TestMap(Client client);
  TestMap(Client client, std::string name);
  TestMap(const TestMap&) = delete;
  TestMap& operator=(const TestMap&) = delete;

  // If the server does not answer, says on standard error what may be left on it.
  ~TestMap();

  const std::string& name() const { return name_; }

  // Makes it a copy of `source`, whose profile that of `options` overrides. Obstacles become
  // blocked terrain.
  absl::Status CopyFrom(const std::string& source, CreateOptions options) const;

 private:
  Client client_;
  std::string name_;
};

}  // namespace keiro::load
