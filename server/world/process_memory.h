// The memory of the whole process, against one budget.
//
// What is in use is not added up but read from the kernel, so nothing is missed: not the libraries'
// buffers, nor what the allocator wastes. Whatever is about to fill memory first claims it, so that
// threads which ask at once cannot all be given the same room.

#pragma once

#include <cstddef>
#include <filesystem>
#include <utility>

#include "absl/status/status.h"
#include "server/search/interrupt.h"

namespace keiro::world {

using search::Need;

// About what a new map takes for each cell, with its first view and its regions.
inline constexpr size_t kMapBytesPerCell = 6;

// The machine's memory, or the least limit of the process's control groups if that is less.
size_t MemoryCeiling(const std::filesystem::path& root = "/");

// There is no budget until it is set. Optional needs may fill six eighths of it, and lasting ones
// seven, so that a full server still answers. All of these are thread-safe.
void SetTotalMemory(size_t bytes);
size_t TotalMemory();
size_t UsedMemory();  // As of the last millisecond.
size_t PeakMemory();  // Resident, with the pages of its programs and other files.
size_t SpareMemory(Need need);

// Room that is spoken for until this is destroyed, by when it has been filled or is not needed.
class MemoryClaim {
 public:
  MemoryClaim() = default;
  MemoryClaim(MemoryClaim&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}
  ~MemoryClaim() { Release(); }

  // Fails with RESOURCE_EXHAUSTED, which is Overloaded if only other claims are in the way.
  absl::Status Add(size_t bytes, Need need);
  void Release();

 private:
  size_t bytes_ = 0;
};

}  // namespace keiro::world
