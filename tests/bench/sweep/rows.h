// Every feature that the sweep times, as a request, a command and a baseline.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/bench/sweep/ground.h"

namespace keiro::bench::sweep {

// What the work that a feature cannot avoid is in line with.
enum class Job { kConstant, kSide, kCells };

// Texts are filled by Country::Fill. The map is called `m`, and is a fork of the row's own.
struct Request {
  std::string method = {};  // As "PathService/FindPath".
  std::string text = {};    // In protobuf's text format.
};

struct Baseline {
  std::function<double(Ground&, const Places&)> run = nullptr;
  // If not empty, `run` must return the sum of the reply's fields of this name.
  std::string answer = {};
};

struct Entry {
  std::string name;
  Job job;
  Request request;
  std::string command = {};  // What follows `keiro`, if it has a command.
  Baseline baseline = {};
  Kind ground = Kind::kPlain;
  std::vector<Request> setup = {};  // Before each question. The first opens what `$id` names.
  std::vector<Request> undo = {};   // After each call, and not timed.
  int questions = Country::kQuestions;
};

std::vector<Entry> Entries();

}  // namespace keiro::bench::sweep
