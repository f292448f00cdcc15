#pragma once

#include <string>

#include "keiro/client.h"

namespace keiro::load {

// A name that nobody can guess. Whatever map is made under it is deleted with this object.
class PrivateMap {
 public:
  explicit PrivateMap(Client client);
  PrivateMap(const PrivateMap&) = delete;
  PrivateMap& operator=(const PrivateMap&) = delete;

  // If the server does not answer, says on standard error what may be left on it.
  ~PrivateMap();

  const std::string& name() const { return name_; }

  // Makes it a copy of `source`, whose profile that of `options` overrides. Obstacles become
  // blocked terrain.
  absl::Status CopyFrom(const std::string& source, CreateOptions options) const;

 private:
  Client client_;
  std::string name_;
};

}  // namespace keiro::load
