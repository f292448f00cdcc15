#include "server/world/receipts.h"

#include "absl/hash/hash.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"

namespace keiro::world {

absl::StatusOr<std::optional<uint64_t>> Receipts::Find(const std::string& name,
                                                       const store::Request& request,
                                                       store::Store* store) {
  if (request.id.empty()) return std::nullopt;
  std::optional<store::Receipt> receipt;
  const size_t key = absl::HashOf(name, request.id);
  for (const std::lock_guard lock(mutex_); const auto& [began, receipts] : generations_) {
    if (const auto found = receipts.find(key); found != receipts.end()) receipt = found->second;
  }
  if (!receipt.has_value() && store != nullptr) {
    KEIRO_ASSIGN_OR_RETURN(stored, store->FindReceipt(name, request.id));
    if (stored.has_value()) Note(name, {request.id, stored->fingerprint}, stored->version);
    receipt = stored;
  }
  if (!receipt.has_value()) return std::nullopt;
  if (receipt->fingerprint == request.fingerprint) return receipt->version;
  return absl::InvalidArgumentError(
      absl::StrFormat(R"(another request on map "%s" had the id "%s"; give each its own)", name,
                      absl::Utf8SafeCEscape(request.id)));
}

absl::Status Receipts::CheckNew(const std::string& name, const store::Request& request,
                                store::Store* store) {
  KEIRO_ASSIGN_OR_RETURN(version, Find(name, request, store));
  return version.has_value() ? absl::AlreadyExistsError("the request has been applied already")
                             : absl::OkStatus();
}

void Receipts::Note(const std::string& name, const store::Request& request, uint64_t version) {
  if (request.id.empty()) return;
  const std::lock_guard lock(mutex_);
  if (generations_.back().receipts.size() == kMostRecent / kGenerations) Age(Clock::now());
  generations_.back().receipts[absl::HashOf(name, request.id)] = {request.fingerprint, version};
}

void Receipts::DropExpired(Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if ((now - generations_.back().began) * kGenerations > store::kReceiptLife) Age(now);
}

// A generation's last receipt came before the next one began.
void Receipts::Age(Clock::time_point now) {
  generations_.push_back({now});
  const auto since_oldest = [this] {
    size_t count = 0;
    for (size_t i = 1; i < generations_.size(); ++i) count += generations_[i].receipts.size();
    return count;
  };
  while (now - generations_[1].began > store::kReceiptLife || since_oldest() >= kMostRecent)
    generations_.pop_front();
}

}  // namespace keiro::world
