#include "client/load/mix.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace keiro::load {

Kind Mix::KindOf(uint64_t request) const {
  // The fractional parts of the golden ratio's multiples are spread evenly, and have no period.
  const uint64_t fraction = request * 0x9E3779B97F4A7C15;
  const uint64_t total = std::accumulate(weights.begin(), weights.end(), uint64_t{0});
  uint64_t place = absl::Uint128High64(absl::uint128{fraction} * total);
  int kind = 0;
  while (place >= weights[kind]) place -= weights[kind++];
  return static_cast<Kind>(kind);
}

std::optional<Mix> ParseMix(absl::string_view text) {
  Mix mix{.weights = {}};
  ByKind<bool> seen = {};
  for (const absl::string_view part : absl::StrSplit(text, ',')) {
    std::vector<absl::string_view> words = absl::StrSplit(part, absl::MaxSplits('=', 1));
    words.resize(2, "1");
    const size_t kind =
        std::find(kKindNames.begin(), kKindNames.end(), words[0]) - kKindNames.begin();
    if (kind == kKindNames.size() || seen[kind]) return std::nullopt;
    if (!absl::SimpleAtoi(words[1], &mix.weights[kind])) return std::nullopt;
    seen[kind] = true;
  }
  if (std::ranges::max(mix.weights) == 0) return std::nullopt;
  return mix;
}

}  // namespace keiro::load
