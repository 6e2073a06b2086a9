#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <utility>

namespace isokern::ir {

// Numbered within a function. No value is 0.
using ValueId = std::uint32_t;

// Like a std::vector, but a short list is held in place. With a block of the heap for each, the passes spend
// most of their time on cache misses. Moving a list moves its elements.
class Values {
 public:
  using value_type = ValueId;

  Values() = default;
  explicit Values(std::size_t size, ValueId each = 0) { resize(size, each); }
  template <std::forward_iterator Iterator>
  Values(Iterator first, Iterator last) {
    append(first, last);
  }
  Values(std::initializer_list<ValueId> list) : Values(list.begin(), list.end()) {}
  Values(const Values& other) : Values(other.begin(), other.end()) {}
  Values(Values&& other) noexcept { swap(other); }
  Values& operator=(Values other) noexcept {
    swap(other);
    return *this;
  }
  ~Values() {
    if (capacity_ > in_place) delete[] storage_.heap;
  }

  const ValueId* data() const { return capacity_ > in_place ? storage_.heap : storage_.place.data(); }
  ValueId* data() { return capacity_ > in_place ? storage_.heap : storage_.place.data(); }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const ValueId* begin() const { return data(); }
  ValueId* begin() { return data(); }
  const ValueId* end() const { return data() + size_; }
  ValueId* end() { return data() + size_; }
  const ValueId& operator[](std::size_t index) const { return data()[index]; }
  ValueId& operator[](std::size_t index) { return data()[index]; }
  ValueId front() const { return *begin(); }
  ValueId back() const { return end()[-1]; }
  ValueId& back() { return end()[-1]; }

  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  void push_back(ValueId value) { resize(size() + 1, value); }
  void resize(std::size_t size, ValueId each = 0) {
    if (size > capacity_) grow(std::max(size, std::size_t{2} * capacity_));
    for (ValueId* const values = data(); size_ < size; ++size_) values[size_] = each;
    size_ = static_cast<std::uint32_t>(size);
  }
  // They must not be this list's own.
  template <std::forward_iterator Iterator>
  void append(Iterator first, Iterator last) {
    const std::size_t before = size();
    resize(before + static_cast<std::size_t>(std::distance(first, last)));
    for (ValueId* to = begin() + before; first != last; ++first) *to++ = *first;
  }
  void append(const Values& more) { append(more.begin(), more.end()); }
  void erase(ValueId* place) {
    std::copy(place + 1, end(), place);
    pop_back();
  }
  template <class Test>
  void erase_if(Test test) {
    resize(static_cast<std::size_t>(std::remove_if(begin(), end(), test) - begin()));
  }

  bool operator==(const Values& other) const { return std::ranges::equal(*this, other); }

 private:
  static constexpr std::uint32_t in_place = 4;

  void swap(Values& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(storage_, other.storage_);
  }

  void grow(std::size_t capacity) {
    auto* const larger = new ValueId[capacity];
    std::ranges::copy(*this, larger);
    if (capacity_ > in_place) delete[] storage_.heap;
    storage_.heap = larger;
    capacity_ = static_cast<std::uint32_t>(capacity);
  }

  std::uint32_t size_ = 0, capacity_ = in_place;
  union {
    std::array<ValueId, in_place> place;
    ValueId* heap;
  } storage_{};
};

}  // namespace isokern::ir
