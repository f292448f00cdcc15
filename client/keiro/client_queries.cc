// The calls of Client that ask about a map: paths and surveys.
#include <algorithm>
#include <utility>

#include "keiro/client.h"
#include "keiro/connection.h"
#include "keiro/path_request.h"

namespace keiro {
namespace {

// The server's limits on one call.
constexpr size_t kMaxBatch = 65536;
constexpr size_t kMaxMatrix = 262144;
constexpr size_t kMaxRequestBytes = 4 << 20;

// Calls `ask(part, version)` for at most `limit` of `items` at a time, and joins the replies. The
// first reply's version is asked of the rest.
template <typename Item, typename Ask>
auto AskInParts(absl::Span<const Item> items, size_t limit, uint64_t version, Ask ask) {
  limit = std::clamp<size_t>(limit, 1, kMaxBatch);
  auto all = ask(items.subspan(0, limit), version);
  for (size_t first = limit; all.ok() && first < items.size(); first += limit) {
    auto part = ask(items.subspan(first, limit), all->version());
    if (!part.ok()) return part;
    all->MergeFrom(*part);
  }
  return all;
}

// A batch, in parts whose queries `fill(part, request)` writes.
template <typename Item, typename Fill>
absl::StatusOr<v1::FindPathsResponse> FindInParts(const Connection& connection,
                                                  const std::string& map,
                                                  absl::Span<const Item> items, size_t limit,
                                                  const v1::PathOptions& options, Fill fill) {
  const auto ask = [&](absl::Span<const Item> part, uint64_t version) {
    v1::FindPathsRequest request;
    request.set_map(map);
    *request.mutable_options() = options;
    request.mutable_options()->set_version(version);
    fill(part, request);
    return connection.Call(&PathStub::FindPaths, map, request);
  };
  return AskInParts(items, limit, options.version(), ask);
}

template <typename Request>
Request SurveyRequest(const std::string& map, const v1::Profile& profile, uint64_t version) {
  Request request;
  request.mutable_subject()->set_map(map);
  *request.mutable_subject()->mutable_profile() = profile;
  request.mutable_subject()->set_version(version);
  return request;
}

template <typename Request>
void AddAvoided(absl::Span<const Rectangle> avoid, Request& request) {
  for (const Rectangle area : avoid) *request.add_avoid() = ToProto(area);
}

void PackEnds(absl::Span<const Query> queries, v1::Cells& starts, v1::Cells& goals) {
  for (const auto& [start, goal] : queries) {
    Pack(start, starts);
    Pack(goal, goals);
  }
}

// Reads every page from the first. After a failure `request` has the token of the page that failed.
absl::StatusOr<FlowField> ReadFlowField(const Connection& connection,
                                        v1::FindFlowFieldRequest& request) {
  request.clear_page_token();
  v1::FindFlowFieldResponse whole;
  std::string steps;  // Merging would replace these, not append to them.
  do {
    const auto page = connection.Call(&SurveyStub::FindFlowField, request.subject().map(), request);
    if (!page.ok()) return page.status();
    whole.MergeFrom(*page);
    steps += page->steps();
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
  whole.set_steps(std::move(steps));
  return FlowField(std::move(whole));
}

}  // namespace

absl::StatusOr<v1::FindPathResponse> Client::FindPath(const std::string& map, Cell start, Cell goal,
                                                      const v1::PathOptions& options) const {
  return FindPathToAny(map, start, {.cells = {goal}}, options);
}

absl::StatusOr<v1::FindPathResponse> Client::FindPathToAny(const std::string& map, Cell start,
                                                           const Goals& goals,
                                                           const v1::PathOptions& options) const {
  return connection_->Call(&PathStub::FindPath, map, PathRequest(map, start, goals, options));
}

absl::StatusOr<v1::FindPathsResponse> Client::FindPaths(const std::string& map,
                                                        absl::Span<const Query> queries,
                                                        const v1::PathOptions& options) const {
  const auto fill = [](absl::Span<const Query> part, v1::FindPathsRequest& request) {
    PackEnds(part, *request.mutable_starts(), *request.mutable_goals());
  };
  return FindInParts(*connection_, map, queries, kMaxBatch, options, fill);
}

absl::StatusOr<v1::FindPathsResponse> Client::FindPathsToAny(const std::string& map,
                                                             absl::Span<const Cell> starts,
                                                             absl::Span<const Cell> goals,
                                                             const v1::PathOptions& options) const {
  const auto fill = [&](absl::Span<const Cell> part, v1::FindPathsRequest& request) {
    Pack(part, *request.mutable_starts());
    Pack(goals, *request.mutable_goals());
    request.set_any_goal(true);
  };
  return FindInParts(*connection_, map, starts, kMaxBatch, options, fill);
}

absl::StatusOr<v1::FindPathsResponse> Client::FindPathsInFull(
    const std::string& map, absl::Span<const v1::Query> queries,
    const v1::PathOptions& options) const {
  size_t largest = 1;
  for (const v1::Query& query : queries) largest = std::max(largest, query.ByteSizeLong());
  const auto fill = [](absl::Span<const v1::Query> part, v1::FindPathsRequest& request) {
    request.mutable_queries()->Add(part.begin(), part.end());
  };
  // Half of a request is left for the options and the framing.
  return FindInParts(*connection_, map, queries, kMaxRequestBytes / 2 / largest, options, fill);
}

absl::StatusOr<v1::FindPathResponse> Client::FindWorldPath(const std::string& map, Point start,
                                                           Point goal,
                                                           const v1::PathOptions& options) const {
  v1::FindPathRequest request;
  request.set_map(map);
  *request.mutable_start_point() = ToPointProto(start);
  *request.add_goal_points() = ToPointProto(goal);
  *request.mutable_options() = options;
  return connection_->Call(&PathStub::FindPath, map, request);
}

absl::StatusOr<v1::FindPathsResponse> Client::FindWorldPaths(const std::string& map,
                                                             absl::Span<const WorldQuery> queries,
                                                             const v1::PathOptions& options) const {
  const auto fill = [](absl::Span<const WorldQuery> part, v1::FindPathsRequest& request) {
    for (const auto& [start, goal] : part) {
      PackPoint(start, *request.mutable_start_points());
      PackPoint(goal, *request.mutable_goal_points());
    }
  };
  return FindInParts(*connection_, map, queries, kMaxBatch, options, fill);
}

PathStream Client::StreamPaths(const std::string& map, absl::Duration lifetime) const {
  return {connection_, map, lifetime};
}

absl::StatusOr<v1::CheckReachableResponse> Client::CheckReachable(
    const std::string& map, absl::Span<const Query> pairs, const SurveyOptions& options) const {
  const auto ask = [&](absl::Span<const Query> part, uint64_t version) {
    auto request = SurveyRequest<v1::CheckReachableRequest>(map, options.profile, version);
    PackEnds(part, *request.mutable_starts(), *request.mutable_goals());
    return connection_->Call(&SurveyStub::CheckReachable, map, request);
  };
  return AskInParts(pairs, kMaxBatch, options.version, ask);
}

absl::StatusOr<v1::CheckSightResponse> Client::CheckSight(const std::string& map,
                                                          absl::Span<const Query> pairs,
                                                          const SurveyOptions& options) const {
  const auto ask = [&](absl::Span<const Query> part, uint64_t version) {
    auto request = SurveyRequest<v1::CheckSightRequest>(map, options.profile, version);
    PackEnds(part, *request.mutable_from(), *request.mutable_to());
    return connection_->Call(&SurveyStub::CheckSight, map, request);
  };
  return AskInParts(pairs, kMaxBatch, options.version, ask);
}

absl::StatusOr<v1::FindNearestResponse> Client::FindNearest(
    const std::string& map, absl::Span<const Cell> cells, const SurveyOptions& options,
    absl::Span<const Rectangle> avoid) const {
  const auto ask = [&](absl::Span<const Cell> part, uint64_t version) {
    auto request = SurveyRequest<v1::FindNearestRequest>(map, options.profile, version);
    Pack(part, *request.mutable_cells());
    AddAvoided(avoid, request);
    return connection_->Call(&SurveyStub::FindNearest, map, request);
  };
  return AskInParts(cells, kMaxBatch, options.version, ask);
}

absl::StatusOr<v1::FindCostsResponse> Client::FindCosts(const std::string& map,
                                                        absl::Span<const Cell> starts,
                                                        absl::Span<const Cell> goals,
                                                        const SurveyOptions& options,
                                                        absl::Span<const Rectangle> avoid) const {
  const auto ask = [&](absl::Span<const Cell> part, uint64_t version) {
    auto request = SurveyRequest<v1::FindCostsRequest>(map, options.profile, version);
    Pack(part, *request.mutable_starts());
    Pack(goals, *request.mutable_goals());
    AddAvoided(avoid, request);
    return connection_->Call(&SurveyStub::FindCosts, map, request);
  };
  return AskInParts(starts, kMaxMatrix / std::max<size_t>(goals.size(), 1), options.version, ask);
}

absl::StatusOr<v1::FindRangeResponse> Client::FindRange(const std::string& map, Cell start,
                                                        double max_cost,
                                                        const SurveyOptions& options,
                                                        absl::Span<const Rectangle> avoid) const {
  auto request = SurveyRequest<v1::FindRangeRequest>(map, options.profile, options.version);
  *request.mutable_start() = ToProto(start);
  request.set_max_cost(max_cost);
  AddAvoided(avoid, request);
  return connection_->Call(&SurveyStub::FindRange, map, request);
}

absl::StatusOr<FlowField> Client::FindFlowField(const std::string& map, const Goals& goals,
                                                const FlowOptions& options) const {
  auto request = SurveyRequest<v1::FindFlowFieldRequest>(map, options.profile, options.version);
  *request.mutable_goals() = ToProto(goals);
  *request.mutable_terms() = options.terms;
  request.set_costs(options.costs);
  // Only the server that made a field has its later pages.
  return connection_->Repeat([&] { return ReadFlowField(*connection_, request); },
                             [&](const absl::Status& error) {
                               return absl::IsAborted(error) && !request.page_token().empty();
                             });
}

}  // namespace keiro
