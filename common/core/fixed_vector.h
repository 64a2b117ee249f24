#pragma once

#include <cassert>
#include <cstddef>

namespace chuhe {

/// A vector of trivially copyable items on the stack. Unused slots are left uninitialised, so it is free to create.
template <class T, std::size_t Capacity>
class FixedVector {
 public:
  using value_type = T;
  using const_iterator = const T*;

  FixedVector() {}

  void push_back(const T& item) {
    assert(size_ < Capacity);
    items_[size_++] = item;
  }
  /// Adds slots, and gives the first for the caller to fill.
  T* grow(std::size_t count) {
    assert(size_ + count <= Capacity);
    size_ += count;
    return end() - count;
  }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  bool contains(const T& wanted) const {
    for (const T& item : *this)
      if (item == wanted) return true;
    return false;
  }

  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }

 private:
  std::size_t size_ = 0;
  union {
    T items_[Capacity];
  };
};

}  // namespace chuhe
