#pragma once

#include <map>
#include <string>
#include <string_view>

namespace keiro::fuzz {

// Makes the calls that `bytes` spell, some of them abandoned, to a server in this process that
// holds a few small maps and groups. Aborts if one fails with no cause named, or if two algorithms
// disagree on a path. Returns how many of each method's calls succeeded.
std::map<std::string, int> MakeCalls(std::string_view bytes);

}  // namespace keiro::fuzz
