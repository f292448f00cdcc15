#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "prometheus/counter.h"
#include "prometheus/family.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "server/route/query.h"
#include "server/rpc/admission.h"
#include "server/world/world.h"

namespace keiro::rpc {

// The upper bounds of every histogram's buckets, in seconds.
inline constexpr std::array kBuckets = {1e-6, 2.5e-6, 5e-6,   1e-5, 2.5e-5, 5e-5,   1e-4, 2.5e-4,
                                        5e-4, 1e-3,   2.5e-3, 5e-3, 1e-2,   2.5e-2, 5e-2, 0.1,
                                        0.25, 0.5,    1.0,    2.5,  5.0,    10.0,   30.0};

// The labels of the engine's enums, in their order.
inline constexpr std::array kAlgorithmNames = {"auto",      "astar",           "jps",
                                               "presearch", "presearch-sides", "landmarks"};
inline constexpr std::array kLayerNames = {"endpoints", "regions",     "astar",  "presearch",
                                           "jump",      "landmarks",   "direct", "labels",
                                           "tiles",     "guided-tiles"};
inline constexpr std::array kRepairNames = {"checked", "advanced", "survivor",
                                            "planned"};  // Less kNone.
inline constexpr std::array kIndexJobNames = {"regions", "landmarks", "repair", "labels"};

// One thread's searches, added up without a lock so that they can be recorded at once.
class SearchTally {
 public:
  void Add(route::Layer layer, world::Clock::duration took);

 private:
  friend class Metrics;
  std::array<int, kBuckets.size() + 1> by_bucket_ = {};
  std::array<int, kLayerNames.size()> by_layer_ = {};
  double seconds_ = 0;
};

// The calls of one method.
class MethodMetrics {
 public:
  void Record(absl::StatusCode code, world::Clock::duration took) const;

 private:
  friend class Metrics;
  MethodMetrics(std::string method, prometheus::Histogram& duration,
                prometheus::Family<prometheus::Counter>& requests);
  prometheus::Counter& Requests(absl::StatusCode code) const;

  std::string method_;
  prometheus::Histogram& duration_;
  prometheus::Family<prometheus::Counter>& requests_;
  prometheus::Counter& successes_;
};

// What a server exports. Looking up a metric takes a lock, so each is looked up once. Thread-safe.
class Metrics {
 public:
  Metrics();

  MethodMetrics ForMethod(const std::string& method);
  void RecordSearches(route::Algorithm algorithm, const SearchTally& tally);
  void RecordEdit() { edits_.Increment(); }
  void RecordIndexJob(world::IndexJob job, world::Clock::duration took);
  void RecordSessionUpdate(const world::RepairCounts& repairs,
                           std::optional<world::Clock::duration> since_edit);
  void RecordPursuitTick(int rollouts, bool unsearched, bool late);
  // One commit to the store, of this many writes.
  void RecordCommit(size_t writes, world::Clock::duration took, bool ok);
  void RecordShed() { shed_.Increment(); }
  // Reports its calls from now on. Call it before Render can be.
  void Watch(std::shared_ptr<const Admission> admission) { admission_ = std::move(admission); }

  // Everything, in Prometheus's text format.
  std::string Render(world::World& world);

 private:
  prometheus::Family<prometheus::Counter>& Counters(const char* name, const char* help);
  prometheus::Family<prometheus::Histogram>& Histograms(const char* name, const char* help);
  prometheus::Gauge& Gauge(const char* name, const char* help);
  prometheus::Counter& Counter(const char* name, const char* help);

  prometheus::Registry registry_;
  prometheus::Family<prometheus::Histogram>& rpc_durations_;
  prometheus::Family<prometheus::Counter>& rpc_requests_;
  prometheus::Counter& edits_;
  prometheus::Gauge& maps_;
  prometheus::Gauge& index_bytes_;
  std::vector<prometheus::Histogram*> search_durations_;  // By algorithm.
  std::vector<prometheus::Counter*> queries_;             // By layer.
  std::vector<prometheus::Histogram*> index_durations_;   // By job.
  prometheus::Gauge& groups_;
  prometheus::Gauge& sessions_;
  prometheus::Gauge& session_bytes_;
  prometheus::Histogram& notice_durations_;
  std::vector<prometheus::Counter*> repairs_;  // By kind.
  prometheus::Gauge& explorers_;
  prometheus::Gauge& pursuits_;
  prometheus::Gauge& games_;
  prometheus::Counter& rollouts_;
  prometheus::Counter& unsearched_ticks_;
  prometheus::Counter& late_ticks_;
  std::shared_ptr<const Admission> admission_;
  prometheus::Gauge& calls_running_;
  prometheus::Gauge& calls_queued_;
  prometheus::Counter& shed_;
  prometheus::Gauge& memory_;
  prometheus::Gauge& peak_memory_;
  prometheus::Gauge& memory_budget_;
  prometheus::Gauge& store_up_;
  prometheus::Histogram& commit_durations_;
  prometheus::Counter& store_writes_;
  prometheus::Counter& store_failures_;
};

}  // namespace keiro::rpc
