// Vectors of 2, 3 and 4 numbers, for both sides. In a kernel one is an ik::Value<ik::Vec3<float>>.
#pragma once

#include "isokern/components.hpp"

namespace isokern {

template <Scalar T>
struct Vec2 {
  using isokern_component = T;
  T x, y;
};
template <Scalar T>
struct Vec3 {
  using isokern_component = T;
  T x, y, z;
};
template <Scalar T>
struct Vec4 {
  using isokern_component = T;
  T x, y, z, w;
};

template <class T>
ISOKERN_STRUCT(Vec2<T>, x, y);
template <class T>
ISOKERN_STRUCT(Vec3<T>, x, y, z);
template <class T>
ISOKERN_STRUCT(Vec4<T>, x, y, z, w);

namespace detail {

template <class A>
concept Vector3 = Linear<A> && std::same_as<PlainOf<A>, Vec3<ComponentOf<A>>>;
template <class A>
concept Vector = Vector3<A> || (Linear<A> && (std::same_as<PlainOf<A>, Vec2<ComponentOf<A>>> ||
                                              std::same_as<PlainOf<A>, Vec4<ComponentOf<A>>>));

}  // namespace detail

// Part by part.
template <detail::Vector A, detail::AlikeLinear<A> B>
auto operator*(const A& a, const B& b) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return x * y; }, a, b);
}

template <detail::Vector A, detail::AlikeLinear<A> B>
auto operator/(const A& a, const B& b) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return x / y; }, a, b);
}

template <detail::Vector A, detail::AlikeLinear<A> B>
auto(min)(const A& a, const B& b) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return (isokern::min)(x, y); },
                                          a, b);
}

template <detail::Vector A, detail::AlikeLinear<A> B>
auto(max)(const A& a, const B& b) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x, const auto& y) { return (isokern::max)(x, y); },
                                          a, b);
}

template <detail::Vector A>
auto abs(const A& a) {
  return detail::part_by_part<PlainOf<A>>([](const auto& x) { return isokern::abs(x); }, a);
}

template <detail::Vector A, detail::AlikeLinear<A> B>
auto dot(const A& a, const B& b) {
  return detail::sum_of_products(a, b);
}

template <detail::Vector3 A, detail::AlikeLinear<A> B>
detail::Sided<PlainOf<A>, A, B> cross(const A& a, const B& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <detail::Vector A>
auto length(const A& a) {
  return isokern::sqrt(isokern::dot(a, a));
}

template <detail::Vector A, detail::AlikeLinear<A> B>
auto distance(const A& a, const B& b) {
  return isokern::length(a - b);
}

// The zero vector gives NaNs.
template <detail::Vector A>
auto normalize(const A& a) {
  return a / isokern::length(a);
}

}  // namespace isokern
