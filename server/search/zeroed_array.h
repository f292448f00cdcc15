#pragma once

#include <sys/mman.h>

#include <cassert>
#include <cstddef>
#include <memory>
#include <new>

namespace keiro::search {

// An array of numbers that begin as 0, and whose pages cost nothing until they are touched. They
// come from the kernel, since calloc would reuse freed memory and have to clear all of it.
template <typename T>
class ZeroedArray {
 public:
  // Has at least this many afterwards. If it has to grow, all are 0 again.
  void Reserve(size_t size) {
    const size_t bytes = size * sizeof(T);
    if (bytes <= numbers_.get_deleter().bytes) return;
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    numbers_ = {static_cast<T*>(pages), Unmap{bytes}};
  }

  T& operator[](size_t index) const {
    assert(index < numbers_.get_deleter().bytes / sizeof(T));  // The sanitizers cannot tell.
    return numbers_.get()[index];
  }

 private:
  struct Unmap {
    size_t bytes;
    void operator()(T* numbers) const { munmap(numbers, bytes); }
  };

  std::unique_ptr<T, Unmap> numbers_{nullptr, Unmap{0}};
};

}  // namespace keiro::search
