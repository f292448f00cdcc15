#include "tests/bench/options.h"

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "tests/bench/papers/paper_maps.h"

namespace keiro::bench {

std::optional<double> RunPeer(const std::string& command, const std::string& map,
                              const std::string& job) {
  setenv("KEIRO_PEER", command.c_str(), 1);
  setenv("KEIRO_MAP", map.c_str(), 1);
  setenv("KEIRO_JOB", job.c_str(), 1);
  const std::unique_ptr<FILE, int (*)(FILE*)> output(
      popen(R"(sh -c "$KEIRO_PEER" peer "$KEIRO_MAP" "$KEIRO_JOB")", "r"), pclose);
  double microseconds = 0;
  const bool answered = output != nullptr && std::fscanf(output.get(), "%lf", &microseconds) == 1;
  return answered ? std::optional(microseconds) : std::nullopt;
}

std::vector<BenchmarkMap> Options::ReadMaps() const {
  std::vector<BenchmarkMap> all =
      generated_side == 0 ? std::vector<BenchmarkMap>() : PresearchMaps(generated_side, 200);
  for (const std::string& path : maps) all.push_back(ReadBenchmarkMap(path));
  return all;
}

}  // namespace keiro::bench
