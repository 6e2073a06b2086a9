// Seeded arguments that are the same with every standard library.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <random>
#include <vector>

#include "isokern/lang/scalar.hpp"

namespace isokern::math_test {

// A function of fewer than three arguments ignores the rest.
template <class T>
using Arguments = std::array<T, 3>;

template <class T>
using Word = detail::BitsOf<T>;

template <class T>
bool same_bits(T a, T b) {
  return std::bit_cast<Word<T>>(a) == std::bit_cast<Word<T>>(b) || (std::isnan(a) && std::isnan(b));
}

template <class T>
T stepped(T x, int ulps) {
  return std::bit_cast<T>(static_cast<Word<T>>(std::bit_cast<Word<T>>(x) + static_cast<Word<T>>(ulps)));
}

template <class T>
std::vector<T> special_values() {
  using Limits = std::numeric_limits<T>;
  const T last_odd = 2 / Limits::epsilon() - 1;
  std::vector<T> values;
  for (const T x :
       {T{0}, Limits::denorm_min(), stepped(Limits::min(), -1), Limits::min(), Limits::epsilon(), T{0.5},
        stepped(T{1}, -1), T{1}, stepped(T{1}, 1), T{1.5}, T{2}, T{3}, T{1000}, last_odd, last_odd + 1,
        Limits::max(), Limits::infinity(), Limits::quiet_NaN(), stepped(Limits::quiet_NaN(), 0x1ff)}) {
    values.push_back(x);
    values.push_back(-x);
  }
  return values;
}

// Every combination of special values for the first `arity` arguments.
template <class T>
std::vector<Arguments<T>> special_arguments(int arity) {
  std::vector<Arguments<T>> all(1);
  for (int place = 0; place < arity; ++place) {
    std::vector<Arguments<T>> longer;
    for (Arguments<T> arguments : all) {
      for (const T x : special_values<T>()) {
        arguments[place] = x;
        longer.push_back(arguments);
      }
    }
    all = longer;
  }
  return all;
}

// Each function's generator mixes every magnitude with the regions where its algorithm is weakest.
template <class T>
class Inputs {
 public:
  Arguments<T> for_exp() {
    switch (below(5)) {
      case 0: return {any()};
      case 1: return {between(-1, 1)};
      case 2: return {near(ln2 * static_cast<T>(one_of({lowest - 1, lowest, least_normal, highest + 1})))};
      case 3: return {between(lowest - 2, least_normal + 1) * ln2};
      default: return {between(least_normal, highest + 2) * ln2};
    }
  }

  Arguments<T> for_log() {
    switch (below(4)) {
      case 0: return {any()};
      case 1: return {1 + with_exponent(-1 - below(digits))};
      case 2: return {std::abs(with_exponent(lowest + below(digits + 1)))};
      default: return {between(0.25, 3)};
    }
  }

  Arguments<T> for_angle() {
    switch (below(4)) {
      case 0: return {any()};
      case 1: return {with_exponent(below(digits))};
      case 2: return {near(std::round(with_exponent(below(digits))) * std::numbers::pi_v<T> / 2)};
      default: return {between(-7, 7)};
    }
  }

  Arguments<T> for_pow() {
    switch (below(6)) {
      case 0: return {any(), any()};
      case 1: return {between(-20, 20), std::round(between(-40, 40))};
      case 2: return with_any_result(std::abs(any()));
      case 3: return with_any_result(1 + with_exponent(-1 - below(digits)));
      case 4: return with_result(between(0.5, 2), one_of({lowest - 1, least_normal, highest + 1}));
      default: return with_any_result(between(0.5, 2));
    }
  }

  // For a function whose interest lies within ±Reach, and next to the multiples of 1/2.
  template <int Reach>
  Arguments<T> within() {
    switch (below(6)) {
      case 0: return {any()};
      case 1: return {with_exponent(below(2 * digits + 8) - digits)};
      case 2: return {between(-1, 1)};
      case 3: return {std::round(between(-6, 6)) / 2 + with_exponent(-below(digits))};
      case 4: return {between(-std::min(Reach, 6), std::min(Reach, 6))};
      default: return {between(-Reach, Reach)};
    }
  }

  Arguments<T> for_probability() {
    switch (below(4)) {
      case 0: return {std::abs(with_exponent(-below(-lowest)))};
      case 1: return {static_cast<T>(below(5)) / 2 + with_exponent(-below(2 * digits))};
      default: return {between(0, 1)};
    }
  }

  Arguments<T> for_pair() {
    switch (below(4)) {
      case 0: return {any(), any()};
      case 1: return {std::round(between(-99, 99)), std::round(between(-9, 9))};
      case 2: return {between(-2, 2), between(-2, 2)};
      default: {
        const int exponent = any_exponent();
        return {patterned(exponent + below(2 * digits) - digits), patterned(exponent)};
      }
    }
  }

  Arguments<T> for_ldexp() {
    return {patterned(any_exponent()), std::round(between(3 * lowest, 3 * highest))};
  }

  Arguments<T> for_fma() {
    if (below(8) == 0) return {any(), any(), any()};
    const int product = below(2) == 0 ? any_exponent()
                                      : one_of({lowest, least_normal + digits, 0, highest - digits}) +
                                            below(4 * digits) - 2 * digits;
    const int first = below(2) == 0 ? any_exponent() : product / 2;
    const T a = patterned(first);
    const T b = patterned(product - first);
    switch (below(5)) {
      case 0: return {a, b, near(-(a * b))};
      case 1: return {a, b, patterned(any_exponent())};
      case 2: return {a, b, patterned(one_of({lowest + below(digits + 1), highest}))};
      default: return {a, b, patterned(product + below(4 * digits) - 2 * digits - 2)};
    }
  }

 private:
  static constexpr int digits = std::numeric_limits<T>::digits;
  static constexpr int highest = std::numeric_limits<T>::max_exponent - 1;
  static constexpr int least_normal = std::numeric_limits<T>::min_exponent - 1;
  static constexpr int lowest = least_normal - (digits - 1);
  static constexpr T ln2 = std::numbers::ln2_v<T>;

  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  int one_of(std::initializer_list<int> choices) { return choices.begin()[engine_() % choices.size()]; }
  int any_exponent() { return lowest + below(highest - lowest + 1); }
  T any() { return std::bit_cast<T>(static_cast<Word<T>>(engine_())); }
  T near(T x) { return stepped(x, below(9) - 4); }

  T between(double low, double high) {
    const auto radius = static_cast<double>(static_cast<std::int64_t>(engine_())) * 0x1p-63;
    return static_cast<T>((low + high) / 2 + radius * (high - low) / 2);
  }

  T assemble(std::uint64_t fraction, int exponent) {
    const T significand =
        1 + std::ldexp(static_cast<T>(fraction & ((std::uint64_t{1} << (digits - 1)) - 1)), 1 - digits);
    return std::ldexp(below(2) == 0 ? significand : -significand, exponent);
  }

  T with_exponent(int exponent) { return assemble(engine_(), exponent); }

  // Long runs of equal bits make ties, and sums that miss one by a hair.
  T patterned(int exponent) {
    std::uint64_t fraction = below(4) == 0 ? engine_() : 0;
    for (int runs = below(4); runs > 0; --runs) fraction ^= (std::uint64_t{1} << below(digits)) - 1;
    return assemble(fraction, exponent);
  }

  // Arguments of pow whose result is about 2^exponent.
  Arguments<T> with_result(T x, double exponent) {
    return {x, near(static_cast<T>(exponent / std::log2(static_cast<double>(x))))};
  }
  Arguments<T> with_any_result(T x) { return with_result(x, between(lowest - 2, highest + 2)); }

  std::mt19937_64 engine_{1};
};

}  // namespace isokern::math_test
