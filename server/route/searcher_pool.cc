#include "server/route/searcher_pool.h"

#include <cstddef>
#include <thread>
#include <utility>

namespace keiro::route {
namespace {

// One huge search, or one burst of calls, should not hold its memory for good.
constexpr size_t kMostBytesKept = size_t{64} << 20;

size_t MostSearchersKept() {
  static const size_t most = 2 + 2 * std::thread::hardware_concurrency();
  return most;
}

}  // namespace

SearcherPool::Lease SearcherPool::Take() {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) idle_.push_back(std::make_unique<Searcher>());
  Lease lease(idle_.back().release(), {this});
  idle_.pop_back();
  return lease;
}

void SearcherPool::Return::operator()(Searcher* searcher) const {
  std::unique_ptr<Searcher> owned(searcher);
  if (owned->bytes() > kMostBytesKept) return;
  const std::lock_guard lock(pool->mutex_);
  if (pool->idle_.size() < MostSearchersKept()) pool->idle_.push_back(std::move(owned));
}

}  // namespace keiro::route
