#pragma once

#include <cstdint>
#include <random>

// Seeded choices. They use no distribution of the standard library's, so they are the same with any compiler.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  std::uint64_t bits() { return bits_(); }
  // From 0 to count - 1.
  std::size_t pick(std::size_t count) { return bits() % count; }
  bool one_in(std::size_t count) { return pick(count) == 0; }
  template <class List>
  auto pick_from(const List& list) {
    return std::data(list)[pick(std::size(list))];
  }
  template <class T>
  T pick_from(std::initializer_list<T> list) {
    return list.begin()[pick(list.size())];
  }

 private:
  std::mt19937_64 bits_;
};
