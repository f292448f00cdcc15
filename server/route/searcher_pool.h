#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "server/route/searcher.h"

namespace keiro::route {

// Keeps searchers warm between calls, whichever threads those arrive on. Thread-safe.
class SearcherPool {
  struct Return {
    SearcherPool* pool;
    void operator()(Searcher* searcher) const;
  };

 public:
  // It must not outlive the pool.
  using Lease = std::unique_ptr<Searcher, Return>;

  Lease Take();

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Searcher>> idle_;
};

}  // namespace keiro::route
