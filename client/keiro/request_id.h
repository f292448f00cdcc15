#pragma once

#include <string>

namespace keiro {

// An id that no other request has: the time, which makes it quick to store, and then 64 random
// bits. Calls make their own, so this is for a caller that may itself send a request again.
std::string NewRequestId();

}  // namespace keiro
