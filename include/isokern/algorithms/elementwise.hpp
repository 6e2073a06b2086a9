// The functions of numbers, for arrays and expressions.
#pragma once

#include "isokern/complex.hpp"
#include "isokern/expression.hpp"
#include "isokern/half.hpp"
#include "isokern/math.hpp"

namespace isokern {
namespace detail {

template <class... Operands>
concept WithArray = (Operand<Operands> && ...) && (ArrayLike<Operands> || ...);

// A function that is one operation of the IR needs no tracing.
template <class OnElements, class... Operands>
auto real_function(const char* operation, OnElements on_elements, const ik_position& position,
                   Operands&&... operands) {
  if constexpr ((std::is_arithmetic_v<ElementOf<Operands>> && ...)) {
    using T = Real<ElementOf<Operands>...>;
    return apply_to_elements<T, T>(operation, position, std::forward<Operands>(operands)...);
  } else {
    return map_at(position, on_elements, std::forward<Operands>(operands)...);
  }
}

}  // namespace detail

// The parentheses keep <windows.h>'s macros out.
#define ISOKERN_OF_ELEMENTS(name) [](const auto&... x) { return (isokern::name)(x...); }

#define ISOKERN_OF_ONE(name, how)                                    \
  template <ArrayLike A>                                             \
  auto(name)(A && a, const ik_position& position = detail::here()) { \
    return how(name, std::forward<A>(a));                            \
  }
#define ISOKERN_OF_TWO(name, how)                                            \
  template <class A, class B>                                                \
    requires detail::WithArray<A, B>                                         \
  auto(name)(A && a, B && b, const ik_position& position = detail::here()) { \
    return how(name, std::forward<A>(a), std::forward<B>(b));                \
  }
#define ISOKERN_OF_THREE(name, how)                                                  \
  template <class A, class B, class C>                                               \
    requires detail::WithArray<A, B, C>                                              \
  auto(name)(A && a, B && b, C && c, const ik_position& position = detail::here()) { \
    return how(name, std::forward<A>(a), std::forward<B>(b), std::forward<C>(c));    \
  }

#define ISOKERN_DIRECTLY(name, ...) \
  detail::real_function(#name, ISOKERN_OF_ELEMENTS(name), position, __VA_ARGS__)
#define ISOKERN_TRACED(name, ...) detail::map_at(position, ISOKERN_OF_ELEMENTS(name), __VA_ARGS__)
#define ISOKERN_DIRECT_ONE(name) ISOKERN_OF_ONE(name, ISOKERN_DIRECTLY)
#define ISOKERN_DIRECT_TWO(name) ISOKERN_OF_TWO(name, ISOKERN_DIRECTLY)

namespace beyond_cmath {
ISOKERN_MATH_BEYOND_CMATH(ISOKERN_DIRECT_ONE)
}  // namespace beyond_cmath

ISOKERN_CMATH_OF_ONE(ISOKERN_DIRECT_ONE)
ISOKERN_MATH_OF_TWO(ISOKERN_DIRECT_TWO)
ISOKERN_DIRECT_ONE(sqrt)
ISOKERN_DIRECT_ONE(floor)
ISOKERN_DIRECT_ONE(ceil)
ISOKERN_DIRECT_ONE(trunc)
ISOKERN_DIRECT_ONE(rint)
ISOKERN_DIRECT_TWO(copysign)
ISOKERN_OF_THREE(fma, ISOKERN_DIRECTLY)

ISOKERN_OF_ONE(isnan, ISOKERN_TRACED)
ISOKERN_OF_ONE(isinf, ISOKERN_TRACED)
ISOKERN_OF_ONE(isfinite, ISOKERN_TRACED)
ISOKERN_OF_ONE(signbit, ISOKERN_TRACED)
ISOKERN_OF_ONE(popcount, ISOKERN_TRACED)
ISOKERN_OF_ONE(countl_zero, ISOKERN_TRACED)
ISOKERN_OF_ONE(real, ISOKERN_TRACED)
ISOKERN_OF_ONE(imag, ISOKERN_TRACED)
ISOKERN_OF_ONE(conj, ISOKERN_TRACED)
ISOKERN_OF_ONE(norm, ISOKERN_TRACED)
ISOKERN_OF_ONE(arg, ISOKERN_TRACED)
ISOKERN_OF_TWO(complex, ISOKERN_TRACED)
ISOKERN_OF_TWO(ldexp, ISOKERN_TRACED)
ISOKERN_OF_THREE(clamp, ISOKERN_TRACED)

template <ArrayLike A>
auto abs(A&& a, const ik_position& position = detail::here()) {
  using T = detail::ElementOf<A>;
  if constexpr (std::is_arithmetic_v<T>) {
    return detail::apply_to_elements<detail::Promoted<T, T>, detail::Promoted<T, T>>("abs", position,
                                                                                     std::forward<A>(a));
  } else {
    return ISOKERN_TRACED(abs, std::forward<A>(a));
  }
}

// Element by element. ik::minimum and ik::maximum reduce.
ISOKERN_OF_TWO(min, ISOKERN_TRACED)
ISOKERN_OF_TWO(max, ISOKERN_TRACED)

template <class C, class A, class B>
  requires detail::WithArray<C, A, B>
auto select(C&& condition, A&& a, B&& b, const ik_position& position = detail::here()) {
  if constexpr (Scalar<detail::ElementOf<A>>) {
    using T = std::common_type_t<detail::ElementOf<A>, detail::ElementOf<B>>;
    return detail::apply_to_elements<T, T>("select", position, std::forward<C>(condition), std::forward<A>(a),
                                           std::forward<B>(b));
  } else {
    return ISOKERN_TRACED(select, std::forward<C>(condition), std::forward<A>(a), std::forward<B>(b));
  }
}

#undef ISOKERN_DIRECT_TWO
#undef ISOKERN_DIRECT_ONE
#undef ISOKERN_TRACED
#undef ISOKERN_DIRECTLY
#undef ISOKERN_OF_THREE
#undef ISOKERN_OF_TWO
#undef ISOKERN_OF_ONE
#undef ISOKERN_OF_ELEMENTS

template <class T, ArrayLike A>
Expression<T, detail::rank_of<A>> cast(A&& a, const ik_position& position = detail::here()) {
  return {detail::converted_handle<T>(std::forward<A>(a), position), position};
}

// One operand cannot mismatch, and C++20 also tries == and != reversed. So these take no LocatedArray.
template <ArrayLike A>
auto operator-(A&& a) {
  using T = detail::ElementOf<A>;
  if constexpr (std::is_arithmetic_v<T>) {
    return detail::apply_to_elements<detail::Promoted<T, T>, detail::Promoted<T, T>>("neg", {},
                                                                                     std::forward<A>(a));
  } else {
    return detail::map_at({}, [](const auto& x) { return -x; }, std::forward<A>(a));
  }
}

template <ArrayLike A>
auto operator!(A&& a) {
  return detail::apply_to_elements<bool, bool>("xor", {}, std::forward<A>(a), true);
}

template <ArrayLike A>
auto operator~(A&& a) {
  return std::forward<A>(a) ^ -1;
}

template <class A, class B>
  requires detail::WithArray<A, B>
auto operator==(A&& a, B&& b) {
  return detail::operate<detail::Rule::compare>(
      "eq", [](const auto& x, const auto& y) { return x == y; }, {}, std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
  requires detail::WithArray<A, B>
auto operator!=(A&& a, B&& b) {
  return detail::operate<detail::Rule::compare>(
      "ne", [](const auto& x, const auto& y) { return x != y; }, {}, std::forward<A>(a), std::forward<B>(b));
}

}  // namespace isokern
