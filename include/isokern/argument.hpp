// Checks a launch's arguments against the kernel's parameters, and lays them out without allocating.
#pragma once

#include "isokern/array.hpp"
#include "isokern/lang/trace.hpp"

namespace isokern::detail {

template <class T>
struct IsArray : std::false_type {};
template <class T, std::size_t Rank>
struct IsArray<Array<T, Rank>> : std::true_type {
  static constexpr std::size_t rank = Rank;
};

// Holds what a launch passes for the parameter P.
template <class P>
class Argument;

template <class T>
class Argument<Value<T>> {
 public:
  template <class Given>
  Argument(const Given& given, const ik_position& position) {
    if constexpr (IsArray<Given>::value) {
      static_assert(never<Given>, "isokern: an ik::Array was passed where the kernel takes an ik::Value");
    } else if constexpr (std::is_same_v<T, Given>) {
      std::memcpy(bytes_.data(), &given, sizeof(T));
    } else if constexpr (!std::is_arithmetic_v<T> || !std::is_arithmetic_v<Given>) {
      static_assert(never<Given>, "isokern: this argument's type is not that of the kernel's ik::Value");
    } else if constexpr (std::is_integral_v<T> && std::is_floating_point_v<Given>) {
      static_assert(never<Given>,
                    "isokern: a floating-point argument was passed where the kernel takes an integer");
    } else {
      const auto converted = static_cast<T>(given);
      if constexpr (std::is_integral_v<T>) {
        if (!std::cmp_equal(+converted, +given)) {
          reject(position, "the value " + std::to_string(given) +
                               " does not fit the kernel's parameter, which holds " +
                               std::to_string(+(std::numeric_limits<T>::min)()) + " to " +
                               std::to_string(+(std::numeric_limits<T>::max)()));
        }
      }
      std::memcpy(bytes_.data(), &converted, sizeof(T));
    }
  }

  void write(ik_argument*& next) const { *next++ = {nullptr, bytes_.data(), sizeof(T)}; }

 private:
  std::array<unsigned char, sizeof(T)> bytes_{};
};

template <class T, std::size_t Rank>
class Argument<View<T, Rank>> {
 public:
  template <class Given>
  Argument(Given& given, const ik_position& position) {
    using Plain = std::remove_const_t<Given>;
    if constexpr (!IsArray<Plain>::value) {
      static_assert(never<Given>,
                    "isokern: the kernel takes an ik::View here, so pass an ik::Array "
                    "(ik::Array<T>::wrap makes one of your own memory)");
    } else if constexpr (!std::is_same_v<typename Plain::value_type, std::remove_const_t<T>>) {
      static_assert(never<Given>,
                    "isokern: this ik::Array's element type is not that of the kernel's ik::View");
    } else if constexpr (IsArray<Plain>::rank != Rank) {
      static_assert(never<Given>,
                    "isokern: this ik::Array's rank is not that of the kernel's ik::View; use reshape");
    } else if constexpr (std::is_const_v<Given> && !std::is_const_v<T>) {
      static_assert(never<Given>,
                    "isokern: a const ik::Array was passed where the kernel takes a writable ik::View");
    } else {
      array_ = handle_for<T>(given, position);
      for (std::size_t axis = 0; axis < Rank; ++axis) extents_[axis] = given.extent(axis);
    }
  }

  void write(ik_argument*& next) const {
    *next++ = {array_, nullptr, 0};
    for (const std::uint64_t& extent : extents_) *next++ = {nullptr, &extent, sizeof extent};
  }

 private:
  ik_array* array_ = nullptr;
  std::array<std::uint64_t, Rank> extents_{};
};

}  // namespace isokern::detail
