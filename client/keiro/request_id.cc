#include "keiro/request_id.h"

#include "absl/random/random.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"

namespace keiro {

std::string NewRequestId() {
  thread_local absl::BitGen random;
  return absl::StrFormat("%014x%016x", absl::ToUnixMicros(absl::Now()), random());
}

}  // namespace keiro
