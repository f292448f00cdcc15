// Decodes the tiles of a Tiled layer, or of one of its chunks.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "client/formats/document.h"

namespace keiro::formats {

// Exactly `count` global tile ids, with their flip bits. Compressed data is never unpacked past
// that. An error gives only the cause.
absl::StatusOr<std::vector<uint32_t>> DecodeTiles(const Node& layer, const Node& data,
                                                  size_t count);

}  // namespace keiro::formats
