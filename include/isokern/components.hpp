// What vectors, matrices, quaternions and complex numbers share: they add, and scale, part by part.
// Each function takes plain structs, ik::Values of them, or a mixture.
#pragma once

#include "isokern/lang/primitives.hpp"
#include "isokern/lang/struct.hpp"

namespace isokern {
namespace detail {

template <class A>
concept Linear = requires { typename PlainOf<A>::isokern_component; };

// The type of its numbers.
template <class A>
using ComponentOf = typename PlainOf<A>::isokern_component;

template <class A, class B>
concept AlikeLinear = Linear<A> && std::same_as<PlainOf<A>, PlainOf<B>>;

template <class A>
inline constexpr bool is_value = !std::same_as<std::remove_cvref_t<A>, PlainOf<A>>;

// S, traced if any of the operands is.
template <class S, class... Operands>
using Sided = std::conditional_t<(is_value<Operands> || ...), Value<S>, S>;

template <std::size_t I, class A>
const auto& part(const A& a) {
  if constexpr (Number<A>) {
    return a;
  } else if constexpr (is_value<A>) {
    return std::get<I>(a.isokern_tie());
  } else {
    return std::get<I>(Members<A>::isokern_plain(a));
  }
}

// An S of function(part of each operand), down to the numbers. An operand that is a number serves every part.
template <class S, class Function, class... Operands>
Sided<S, Operands...> part_by_part(const Function& function, const Operands&... operands) {
  if constexpr (Scalar<S>) {
    return isokern::cast<S>(function(operands...));
  } else {
    const auto one = [&]<std::size_t I>(std::integral_constant<std::size_t, I> /*part*/) {
      return part_by_part<PlainOf<MemberValue<S, I>>>(function, part<I>(operands)...);
    };
    return [&]<std::size_t... I>(std::index_sequence<I...> /*parts*/) {
      return Sided<S, Operands...>{one(std::integral_constant<std::size_t, I>())...};
    }(EachMember<S>());
  }
}

// A factor for floats takes their type, so 0.5 * v needs no f64. One for integers keeps its own.
template <class A, Number N>
auto as_component(const N& number) {
  static_assert(
      std::is_floating_point_v<ComponentOf<A>> || Integer<N>,
      "isokern: a vector of integers cannot take a floating-point number; convert one with ik::cast");
  return isokern::cast<
      std::conditional_t<std::is_floating_point_v<ComponentOf<A>>, ComponentOf<A>, ScalarOf<N>>>(number);
}

template <class A, class B>
auto have_equal_parts(const A& a, const B& b) {
  if constexpr (Number<A>) {
    return a == b;
  } else {
    return [&]<std::size_t... I>(std::index_sequence<I...> /*parts*/) {
      return (have_equal_parts(part<I>(a), part<I>(b)) && ...);
    }(EachMember<PlainOf<A>>());
  }
}

// The sum of the products of parts, from the first.
template <class A, class B>
auto sum_of_products(const A& a, const B& b) {
  return [&]<std::size_t... I>(std::index_sequence<I...> /*parts*/) {
    return (... + (part<I>(a) * part<I>(b)));
  }(EachMember<PlainOf<A>>());
}

}  // namespace detail

template <class A, detail::AlikeLinear<A> B>
auto operator+(const A& a, const B& b) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return x + y; }, a, b);
}

template <class A, detail::AlikeLinear<A> B>
auto operator-(const A& a, const B& b) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return x - y; }, a, b);
}

template <detail::Linear A>
auto operator-(const A& a) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x) { return -x; }, a);
}

template <detail::Linear A, Number N>
auto operator*(const A& a, const N& factor) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return x * y; }, a,
                                          detail::as_component<A>(factor));
}

template <Number N, detail::Linear A>
auto operator*(const N& factor, const A& a) {
  return a * factor;
}

template <detail::Linear A, Number N>
auto operator/(const A& a, const N& divisor) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return x / y; }, a,
                                          detail::as_component<A>(divisor));
}

template <class A, detail::AlikeLinear<A> B>
auto operator==(const A& a, const B& b) {
  return detail::have_equal_parts(a, b);
}

template <class A, detail::AlikeLinear<A> B>
auto operator!=(const A& a, const B& b) {
  return !detail::have_equal_parts(a, b);
}

#define ISOKERN_ASSIGNING(symbol, assigning)  \
  template <detail::Linear A, class B>        \
  A& operator assigning(A & a, const B & b) { \
    a = a symbol b;                           \
    return a;                                 \
  }
ISOKERN_ASSIGNING(+, +=)
ISOKERN_ASSIGNING(-, -=)
ISOKERN_ASSIGNING(*, *=)
ISOKERN_ASSIGNING(/, /=)
#undef ISOKERN_ASSIGNING

// Between two of one kind: ik::cast<ik::Vec3<float>>(a_vec3_of_int).
template <detail::Linear To, detail::Linear A>
  requires(detail::EachMember<PlainOf<To>>::size() == detail::EachMember<PlainOf<A>>::size())
detail::Sided<PlainOf<To>, To, A> cast(const A& a) {
  return detail::part_by_part<PlainOf<To>>([](const auto& x) { return x; }, a);
}

}  // namespace isokern
