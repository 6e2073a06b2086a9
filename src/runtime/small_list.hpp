#pragma once

#include <array>
#include <span>
#include <vector>

namespace isokern::runtime {

// Room for a launch's temporary list, which is on the stack unless it is unusually long. It is not cleared.
template <class T>
class SmallList {
 public:
  explicit SmallList(std::size_t size)  // NOLINT(*-member-init): clearing would cost as much as a launch
      : on_heap_(size > usual ? size : 0), items(size > usual ? on_heap_.data() : on_stack_.data(), size) {}
  SmallList(const SmallList&) = delete;
  SmallList& operator=(const SmallList&) = delete;
  ~SmallList() = default;

 private:
  static constexpr std::size_t usual = 64;

  std::array<T, usual> on_stack_;
  std::vector<T> on_heap_;

 public:
  const std::span<T> items;
};

}  // namespace isokern::runtime
