// The exactly defined operations that have no C++ operator. Plain operands get the kernels' rules too.
#pragma once

#include <cmath>
#include <limits>
#if defined(__MINGW32__) && defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "isokern/c/math.h"
#include "isokern/lang/value.hpp"

namespace isokern {

// Float to integer saturates, and NaN gives 0. T may be plain or traced.
template <Number T, Number N>
detail::ResultOf<ScalarOf<T>, T, N> cast(const N& number) {
  using To = ScalarOf<T>;
  if constexpr (Traced<T> || Traced<N>) {
    return Value<To>(number);
  } else if constexpr (std::is_floating_point_v<N> && std::is_integral_v<To> && !std::same_as<To, bool>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(number)) return 0;
    if (number <= static_cast<N>((Limits::min)())) return (Limits::min)();
    if (number >= static_cast<N>((Limits::max)())) return (Limits::max)();
    return static_cast<To>(number);
  } else {
    return static_cast<To>(number);
  }
}

template <Number T, Number N>
detail::ResultOf<ScalarOf<T>, T, N> bit_cast(const N& number) {
  static_assert(sizeof(ScalarOf<T>) == sizeof(ScalarOf<N>), "isokern: bit_cast needs types of one size");
  if constexpr (Traced<N>) {
    return detail::apply<ScalarOf<T>, ScalarOf<N>>("bitcast", number);
  } else {
    return std::bit_cast<ScalarOf<T>>(number);
  }
}

// condition ? a : b, except that both have been evaluated.
template <Number C, Number A, Number B>
detail::ResultOf<detail::Common<A, B>, C, A, B> select(const C& condition, const A& a, const B& b) {
  using T = detail::Common<A, B>;
  if constexpr (Traced<C> || Traced<A> || Traced<B>) {
    return Value<T>(detail::Computed{
        detail::emit("select", detail::type_of<T>(),
                     {detail::operand<bool>(condition), detail::operand<T>(a), detail::operand<T>(b)})});
  } else {
    return condition ? static_cast<T>(a) : static_cast<T>(b);
  }
}

namespace detail {

template <class T>
T square_root(T x) {
#if defined(__MINGW32__) && defined(__SSE2__)
  // MinGW's library rounds twice, by way of long double.
  if constexpr (std::is_same_v<T, double>) return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(x)));
#endif
  return std::sqrt(x);
}

// Traces `operation` if any operand is traced, and otherwise calls `on_host`. Operands are converted to T.
template <Scalar T, class OnHost, Number... Operands>
ResultOf<T, Operands...> on_either_side(const char* operation, OnHost on_host, const Operands&... operands) {
  if constexpr (any_traced<Operands...>) {
    return apply<T>(operation, operands...);
  } else {
    return static_cast<T>(on_host(static_cast<T>(operands)...));
  }
}

// The same, for a function that the library computes on the host.
template <class OnFloat, class OnDouble, Number... Operands>
auto library_function(const char* operation, OnFloat on_float, OnDouble on_double,
                      const Operands&... operands) {
  if constexpr (std::same_as<Real<Operands...>, float>) {
    return on_either_side<float>(operation, on_float, operands...);
  } else {
    return on_either_side<double>(operation, on_double, operands...);
  }
}

template <class T>
T host_extreme(T a, T b, bool greatest) {
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(a)) return b;
    if (std::isnan(b)) return a;
    if (a == b) return std::signbit(a) == greatest ? b : a;
  }
  return (a < b) == greatest ? b : a;
}

template <class T>
T host_mul_high(T a, T b) {
  if constexpr (sizeof(T) < 8) {
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    return static_cast<T>(static_cast<Wide>(a) * b >> (8 * sizeof(T)));
  } else {
    const auto x = static_cast<std::uint64_t>(a), y = static_cast<std::uint64_t>(b);
    const std::uint64_t low = 0xffffffff;
    const std::uint64_t middle = (x >> 32) * (y & low) + ((x & low) * (y & low) >> 32);
    std::uint64_t high =
        (x >> 32) * (y >> 32) + (middle >> 32) + (((x & low) * (y >> 32) + (middle & low)) >> 32);
    if constexpr (std::is_signed_v<T>) high -= (a < 0 ? y : 0) + (b < 0 ? x : 0);
    return static_cast<T>(high);
  }
}

}  // namespace detail

// min and max ignore a NaN, and put -0 below +0. The parentheses keep <windows.h>'s macros out.
template <Number A, Number B>
auto(min)(const A& a, const B& b) {
  const auto on_host = [](auto x, auto y) { return detail::host_extreme(x, y, false); };
  return detail::on_either_side<detail::Common<A, B>>("min", on_host, a, b);
}

template <Number A, Number B>
auto(max)(const A& a, const B& b) {
  const auto on_host = [](auto x, auto y) { return detail::host_extreme(x, y, true); };
  return detail::on_either_side<detail::Common<A, B>>("max", on_host, a, b);
}

template <Number X, Number Low, Number High>
auto clamp(const X& x, const Low& low, const High& high) {
  return (isokern::min)((isokern::max)(x, low), high);
}

// The lowest integer is its own absolute value.
template <Number X>
auto abs(const X& x) {
  using T = detail::Promoted<X, X>;
  const auto on_host = [](auto v) {
    if constexpr (std::is_floating_point_v<T>) {
      return std::fabs(v);
    } else {
      const auto bits = static_cast<std::make_unsigned_t<T>>(v);
      return v > 0 ? bits : 0 - bits;
    }
  };
  return detail::on_either_side<T>("abs", on_host, x);
}

// a * b + c, rounded once, with or without the instruction.
template <Number A, Number B, Number C>
auto fma(const A& a, const B& b, const C& c) {
  return detail::library_function("fma", ik_fma_f32, ik_fma_f64, a, b, c);
}

template <Number X>
auto sqrt(const X& x) {
  return detail::on_either_side<detail::Real<X>>("sqrt", [](auto v) { return detail::square_root(v); }, x);
}

template <Number X>
auto floor(const X& x) {
  return detail::on_either_side<detail::Real<X>>("floor", [](auto v) { return std::floor(v); }, x);
}

template <Number X>
auto ceil(const X& x) {
  return detail::on_either_side<detail::Real<X>>("ceil", [](auto v) { return std::ceil(v); }, x);
}

template <Number X>
auto trunc(const X& x) {
  return detail::on_either_side<detail::Real<X>>("trunc", [](auto v) { return std::trunc(v); }, x);
}

// To the nearest integer, with ties to even.
template <Number X>
auto rint(const X& x) {
  return detail::on_either_side<detail::Real<X>>("rint", [](auto v) { return std::nearbyint(v); }, x);
}

// Every NaN counts as positive, because processors disagree on the sign of the NaNs that they make.
template <Number X, Number Sign>
auto copysign(const X& x, const Sign& sign) {
  const auto on_host = [](auto v, auto s) { return std::isnan(s) ? std::fabs(v) : std::copysign(v, s); };
  return detail::on_either_side<detail::Real<X, Sign>>("copysign", on_host, x, sign);
}

template <Number X>
Like<X, bool> signbit(const X& x) {
  return isokern::copysign(1.0f, x) < 0.0f;
}

template <Number X>
Like<X, bool> isnan(const X& x) {
  return x != x;
}

template <Number X>
Like<X, bool> isinf(const X& x) {
  return isokern::abs(x) == std::numeric_limits<detail::Real<X>>::infinity();
}

template <Number X>
Like<X, bool> isfinite(const X& x) {
  return isokern::abs(x) < std::numeric_limits<detail::Real<X>>::infinity();
}

// The upper half of the full product.
template <Integer A, Integer B>
auto mul_high(const A& a, const B& b) {
  const auto on_host = [](auto x, auto y) { return detail::host_mul_high(x, y); };
  return detail::on_either_side<detail::Common<A, B>>("mul_high", on_host, a, b);
}

template <Integer X>
Like<X, int> popcount(const X& x) {
  using Bits = detail::BitsOf<ScalarOf<X>>;
  return isokern::cast<int>(
      detail::on_either_side<Bits>("popcount", [](Bits v) { return std::popcount(v); }, x));
}

template <Integer X>
Like<X, int> countl_zero(const X& x) {
  using Bits = detail::BitsOf<ScalarOf<X>>;
  const auto on_host = [](Bits v) { return std::countl_zero(v); };
  return isokern::cast<int>(detail::on_either_side<Bits>("countl_zero", on_host, x));
}

}  // namespace isokern
