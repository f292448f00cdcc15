#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace keiro::search {

// An array of numbers that begin as 0, and whose pages cost nothing until they are touched.
template <typename T>
class ZeroedArray {
 public:
  // Has at least this many afterwards. If it has to grow, all are 0 again.
  void Reserve(size_t size) {
    if (size <= size_) return;
    numbers_.reset(static_cast<T*>(std::calloc(size, sizeof(T))));
    size_ = numbers_ == nullptr ? 0 : size;
    if (numbers_ == nullptr) throw std::bad_alloc();
  }

  T& operator[](size_t index) const { return numbers_.get()[index]; }

 private:
  std::unique_ptr<T, decltype(&std::free)> numbers_{nullptr, &std::free};
  size_t size_ = 0;
};

}  // namespace keiro::search
