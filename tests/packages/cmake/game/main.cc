// Prints the waypoints of one path, from the server at the address given.
#include <exception>
#include <iostream>

#include "keiro/client.h"

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const keiro::Client client(argv[1]);
  client.CreateMap("yard", {".....", ".###.", "....."}).value();
  client.EditMap("yard", {keiro::Block({2, 0})}).value();
  const auto answer = client.FindPath("yard", {0, 0}, {4, 0}).value();
  for (const keiro::Cell cell : keiro::Waypoints(answer.path())) {
    std::cout << cell.x << ',' << cell.y << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
