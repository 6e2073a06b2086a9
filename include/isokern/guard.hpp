#pragma once

#include <memory>
#include <type_traits>

#include "isokern/c/runtime.h"
#include "isokern/shape.hpp"

namespace isokern {

// The host's access to an array. While one lives, a launch that would make it stale is refused.
template <class T, std::size_t Rank = 1>
class Guard {
 public:
  using value_type = std::remove_const_t<T>;
  using iterator = T*;
  using const_iterator = T*;

  Guard(ik_array* array, ik_host_access access, const Shape<Rank>& shape) : shape_(shape) {
    void* memory = nullptr;
    ik_guard* guard = nullptr;
    detail::check(ik_array_acquire(array, access, &memory, &guard));
    guard_.reset(guard);
    data_ = static_cast<T*>(memory);
  }

  std::size_t size() const { return shape_.size(); }
  bool empty() const { return size() == 0; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size(); }
  T* data() const& { return data_; }
  // The pointer would outlive the guard, and a write through it would reach some devices only.
  T* data() const&&
    requires(!std::is_const_v<T>)
  = delete;

  T& operator[](std::size_t i) const { return data_[i]; }
  T& operator()(std::size_t i, std::size_t j) const
    requires(Rank == 2)
  {
    return data_[i * shape_[1] + j];
  }
  T& operator()(std::size_t i, std::size_t j, std::size_t k) const
    requires(Rank == 3)
  {
    return data_[(i * shape_[1] + j) * shape_[2] + k];
  }

 private:
  struct Release {
    void operator()(ik_guard* guard) const { ik_guard_release(guard); }
  };

  std::unique_ptr<ik_guard, Release> guard_;
  T* data_ = nullptr;
  Shape<Rank> shape_;
};

}  // namespace isokern
