#include "server/rpc/metrics.h"

#include <algorithm>
#include <chrono>
#include <span>
#include <utility>

#include "prometheus/text_serializer.h"
#include "server/world/process_memory.h"

namespace keiro::rpc {
namespace {

static_assert(kRepairNames.size() + 1 == world::RepairCounts().size());
static_assert(kAlgorithmNames.size() == static_cast<size_t>(route::Algorithm::kLandmarks) + 1);
static_assert(kLayerNames.size() == static_cast<size_t>(route::Layer::kGuidedTiles) + 1);
static_assert(kIndexJobNames.size() == static_cast<size_t>(world::IndexJob::kLabels) + 1);

double Seconds(world::Clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

prometheus::Histogram::BucketBoundaries Buckets() { return {kBuckets.begin(), kBuckets.end()}; }

// One metric of `family` for each value of a label.
template <typename Metric, typename... Arguments>
std::vector<Metric*> ByLabel(prometheus::Family<Metric>& family, const char* label,
                             std::span<const char* const> values, const Arguments&... arguments) {
  std::vector<Metric*> metrics;
  for (const char* value : values) metrics.push_back(&family.Add({{label, value}}, arguments...));
  return metrics;
}

}  // namespace

void SearchTally::Add(route::Layer layer, world::Clock::duration took) {
  const double seconds = Seconds(took);
  ++by_bucket_[std::ranges::lower_bound(kBuckets, seconds) - kBuckets.begin()];
  ++by_layer_[static_cast<size_t>(layer)];
  seconds_ += seconds;
}

MethodMetrics::MethodMetrics(std::string method, prometheus::Histogram& duration,
                             prometheus::Family<prometheus::Counter>& requests)
    : method_(std::move(method)),
      duration_(duration),
      requests_(requests),
      successes_(Requests(absl::StatusCode::kOk)) {}

void MethodMetrics::Record(absl::StatusCode code, world::Clock::duration took) const {
  duration_.Observe(Seconds(took));
  (code == absl::StatusCode::kOk ? successes_ : Requests(code)).Increment();
}

prometheus::Counter& MethodMetrics::Requests(absl::StatusCode code) const {
  return requests_.Add({{"method", method_}, {"code", absl::StatusCodeToString(code)}});
}

Metrics::Metrics()
    : rpc_durations_(Histograms("keiro_rpc_duration_seconds",
                                "Time to handle a call, or one query of a stream.")),
      rpc_requests_(Counters("keiro_rpc_requests_total",
                             "Calls, and queries of streams, by gRPC status code.")),
      edits_(Counter("keiro_edits_total", "Edits applied.")),
      maps_(Gauge("keiro_maps", "Maps held.")),
      index_bytes_(Gauge("keiro_index_bytes", "Memory held by indexes.")),
      search_durations_(ByLabel(Histograms("keiro_search_duration_seconds",
                                           "Time to answer one query, by the algorithm asked for."),
                                "algorithm", kAlgorithmNames, Buckets())),
      queries_(ByLabel(Counters("keiro_queries_total", "Queries, by the layer that answered."),
                       "layer", kLayerNames)),
      index_durations_(ByLabel(Histograms("keiro_index_build_duration_seconds",
                                          "Time of one background job on a map's indexes."),
                               "kind", kIndexJobNames, Buckets())),
      groups_(Gauge("keiro_session_groups", "Groups of sessions that are open.")),
      sessions_(Gauge("keiro_sessions", "Sessions that are open.")),
      session_bytes_(Gauge("keiro_session_bytes", "Memory held by sessions and their sets.")),
      notice_durations_(Histograms("keiro_session_notice_duration_seconds",
                                   "Time from an edit until a group's sessions had followed it.")
                            .Add({}, Buckets())),
      repairs_(ByLabel(
          Counters("keiro_session_repairs_total", "What sessions had to do to stay shortest."),
          "kind", kRepairNames)),
      explorers_(Gauge("keiro_explorers", "Maze explorers that are open.")),
      pursuits_(Gauge("keiro_pursuits", "Pursuits that are open.")),
      games_(Gauge("keiro_arena_games", "Games that are open in the arena.")),
      rollouts_(Counter("keiro_pursuit_rollouts_total", "Rollouts played for pursuits.")),
      unsearched_ticks_(
          Counter("keiro_pursuit_unsearched_ticks_total",
                  "Ticks of pursuits that were left no time to search, and moved by rule.")),
      late_ticks_(Counter("keiro_pursuit_late_ticks_total",
                          "Ticks of pursuits that took longer than their budget of time.")),
      calls_running_(
          Gauge("keiro_calls_running", "Calls in progress, less watches and those queued.")),
      calls_queued_(Gauge("keiro_calls_queued", "Calls that wait for a core.")),
      shed_(Counter("keiro_calls_shed_total", "Calls refused for overload.")),
      memory_(Gauge("keiro_memory_bytes", "Memory in use.")),
      peak_memory_(Gauge("keiro_memory_peak_bytes", "The most memory that has been resident.")),
      memory_budget_(Gauge("keiro_memory_budget_bytes", "The memory that may be used.")),
      store_up_(Gauge("keiro_store_up", "1 if the store can be reached, or else 0.")),
      commit_durations_(
          Histograms("keiro_store_commit_duration_seconds", "Time of one commit to the store.")
              .Add({}, Buckets())),
      store_writes_(Counter("keiro_store_writes_total", "Writes committed to the store.")),
      store_failures_(Counter("keiro_store_failures_total", "Commits that failed.")) {}

prometheus::Family<prometheus::Counter>& Metrics::Counters(const char* name, const char* help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
}

prometheus::Family<prometheus::Histogram>& Metrics::Histograms(const char* name, const char* help) {
  return prometheus::BuildHistogram().Name(name).Help(help).Register(registry_);
}

prometheus::Gauge& Metrics::Gauge(const char* name, const char* help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add({});
}

prometheus::Counter& Metrics::Counter(const char* name, const char* help) {
  return Counters(name, help).Add({});
}

MethodMetrics Metrics::ForMethod(const std::string& method) {
  return {method, rpc_durations_.Add({{"method", method}}, Buckets()), rpc_requests_};
}

void Metrics::RecordSearches(route::Algorithm algorithm, const SearchTally& tally) {
  search_durations_[static_cast<size_t>(algorithm)]->ObserveMultiple(
      {tally.by_bucket_.begin(), tally.by_bucket_.end()}, tally.seconds_);
  for (size_t layer = 0; layer < queries_.size(); ++layer) {
    if (tally.by_layer_[layer] > 0) queries_[layer]->Increment(tally.by_layer_[layer]);
  }
}

void Metrics::RecordIndexJob(world::IndexJob job, world::Clock::duration took) {
  index_durations_[static_cast<size_t>(job)]->Observe(Seconds(took));
}

void Metrics::RecordSessionUpdate(const world::RepairCounts& repairs,
                                  std::optional<world::Clock::duration> since_edit) {
  for (size_t kind = 0; kind < repairs_.size(); ++kind)
    repairs_[kind]->Increment(repairs[kind + 1]);
  if (since_edit.has_value()) notice_durations_.Observe(Seconds(*since_edit));
}

void Metrics::RecordPursuitTick(int rollouts, bool unsearched, bool late) {
  rollouts_.Increment(rollouts);
  if (unsearched) unsearched_ticks_.Increment();
  if (late) late_ticks_.Increment();
}

void Metrics::RecordCommit(size_t writes, world::Clock::duration took, bool ok) {
  commit_durations_.Observe(Seconds(took));
  ok ? store_writes_.Increment(static_cast<double>(writes)) : store_failures_.Increment();
}

std::string Metrics::Render(world::World& world) {
  const auto maps = world.List();
  size_t bytes = 0;
  for (const auto& map : maps) bytes += map->Summarise(map->Latest()).indexes.bytes;
  maps_.Set(static_cast<double>(maps.size()));
  index_bytes_.Set(static_cast<double>(bytes));
  const world::Groups::Census census = world.groups().TakeCensus();
  groups_.Set(static_cast<double>(census.groups));
  sessions_.Set(static_cast<double>(census.sessions));
  session_bytes_.Set(static_cast<double>(census.bytes));
  explorers_.Set(static_cast<double>(world.explorers().size()));
  pursuits_.Set(static_cast<double>(world.pursuits().size()));
  games_.Set(static_cast<double>(world.games().size()));
  if (admission_ != nullptr) {
    calls_running_.Set(std::max(admission_->calls() - admission_->queued(), 0));
    calls_queued_.Set(admission_->queued());
  }
  memory_.Set(static_cast<double>(world::UsedMemory()));
  peak_memory_.Set(static_cast<double>(world::PeakMemory()));
  memory_budget_.Set(static_cast<double>(world::TotalMemory()));
  store_up_.Set(world.Health().ok() ? 1 : 0);
  return prometheus::TextSerializer().Serialize(registry_.Collect());
}

}  // namespace keiro::rpc
