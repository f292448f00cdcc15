#include "server/store/committer.h"

#include <utility>
#include <vector>

namespace keiro::store {

Committer::Committer(Store& store, Observer on_commit)
    : store_(store),
      on_commit_(std::move(on_commit)),
      batcher_([this](Batcher<Pending>::Jobs jobs) { CommitAll(jobs); }) {}

std::shared_ptr<Committer::Pending> Committer::Submit(Write write,
                                                      std::shared_ptr<const Pending> basis,
                                                      std::function<void()> on_stored) {
  auto pending = std::make_shared<Pending>();
  pending->write_ = std::move(write);
  pending->basis_ = std::move(basis);
  pending->on_stored_ = std::move(on_stored);
  pending->ticket_ = batcher_.Add(pending);
  return pending;
}

absl::Status Committer::Await(const Pending& pending) {
  batcher_.Await(pending.ticket_);
  return pending.status_;
}

void Committer::CommitAll(Batcher<Pending>::Jobs jobs) {
  const auto finish = [](Pending& job, const absl::Status& status) {
    job.status_ = status;
    if (status.ok() && job.on_stored_) job.on_stored_();
    job.write_ = {};
    job.basis_ = nullptr;
    job.on_stored_ = nullptr;
    job.done_ = true;
  };
  std::vector<const Write*> writes;
  for (const std::shared_ptr<Pending>& job : jobs) {
    if (job->done_) continue;
    const Pending* basis = job->basis_.get();
    if (basis != nullptr && basis->done_ && !basis->status_.ok()) {
      finish(*job, Conflict());
    } else {
      writes.push_back(&job->write_);
    }
  }
  if (writes.empty()) return;

  const auto begin = std::chrono::steady_clock::now();
  const absl::Status status = store_.Commit(writes);
  if (IsConflict(status) && writes.size() > 1) {
    // Halving finds the writes at fault, and lets the others through.
    CommitAll(jobs.first(jobs.size() / 2));
    return CommitAll(jobs.subspan(jobs.size() / 2));
  }
  if (!IsConflict(status) && on_commit_)
    on_commit_(writes.size(), std::chrono::steady_clock::now() - begin, status.ok());
  for (const std::shared_ptr<Pending>& job : jobs) {
    if (!job->done_) finish(*job, status);
  }
}

}  // namespace keiro::store
