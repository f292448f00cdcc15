#pragma once

#include <chrono>

namespace keiro::world {

using Clock = std::chrono::steady_clock;

}  // namespace keiro::world
