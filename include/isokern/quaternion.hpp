// Quaternions and the rotations that they stand for, for both sides.
#pragma once

#include "isokern/math.hpp"
#include "isokern/matrix.hpp"

namespace isokern {

// w + x i + y j + z k
template <std::floating_point T>
struct Quaternion {
  using isokern_component = T;
  static constexpr Quaternion identity() { return {1, 0, 0, 0}; }
  T w, x, y, z;
};

template <class T>
ISOKERN_STRUCT(Quaternion<T>, w, x, y, z);

namespace detail {

template <class A>
concept QuaternionNumber = Linear<A> && std::same_as<PlainOf<A>, Quaternion<ComponentOf<A>>>;

}  // namespace detail

// Hamilton's product: the rotation b, and then a.
template <detail::QuaternionNumber A, detail::AlikeLinear<A> B>
detail::Sided<PlainOf<A>, A, B> operator*(const A& a, const B& b) {
  return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

template <detail::QuaternionNumber Q>
detail::Sided<PlainOf<Q>, Q> conj(const Q& q) {
  return {q.w, -q.x, -q.y, -q.z};
}

template <detail::QuaternionNumber A, detail::AlikeLinear<A> B>
auto dot(const A& a, const B& b) {
  return detail::sum_of_products(a, b);
}

template <detail::QuaternionNumber Q>
auto length(const Q& q) {
  return isokern::sqrt(isokern::dot(q, q));
}

template <detail::QuaternionNumber Q>
auto normalize(const Q& q) {
  return q / isokern::length(q);
}

template <detail::QuaternionNumber Q>
auto inverse(const Q& q) {
  return isokern::conj(q) / isokern::dot(q, q);
}

// By the right-hand rule, in radians. Here and below, axes and quaternions must have length 1.
template <detail::Vector3 V, Number N>
detail::Sided<Quaternion<detail::ComponentOf<V>>, V, N> rotation(const V& axis, const N& angle) {
  const auto half = detail::as_component<V>(angle) / 2;
  const auto imaginary = axis * isokern::sin(half);
  return {isokern::cos(half), imaginary.x, imaginary.y, imaginary.z};
}

template <detail::QuaternionNumber Q, detail::Vector3 V>
auto rotate(const Q& q, const V& v) {
  const detail::Sided<PlainOf<V>, Q> imaginary{q.x, q.y, q.z};
  const auto twice = isokern::cross(imaginary, v) * 2;
  return v + twice * q.w + isokern::cross(imaginary, twice);
}

template <detail::QuaternionNumber Q>
auto rotation_matrix(const Q& q) {
  using Plain = Mat3<detail::ComponentOf<Q>>;
  constexpr Plain axes = Plain::identity();
  return isokern::transpose(detail::Sided<Plain, Q>{isokern::rotate(q, axes.x), isokern::rotate(q, axes.y),
                                                    isokern::rotate(q, axes.z)});
}

// From a at t = 0 to b at t = 1, at a steady rate, by the shorter way.
template <detail::QuaternionNumber A, detail::AlikeLinear<A> B, Number N>
auto slerp(const A& a, const B& b, const N& t) {
  using T = detail::ComponentOf<A>;
  const auto share = detail::as_component<A>(t);
  const auto nearer = b * isokern::copysign(T{1}, isokern::dot(a, b));
  // Unlike acos, this stays accurate for small angles. The addend keeps equal rotations from dividing by
  // zero.
  const auto angle =
      2 * isokern::atan2(isokern::length(a - nearer), isokern::length(a + nearer)) + T{0x1p-60};
  return (a * isokern::sin((1 - share) * angle) + nearer * isokern::sin(share * angle)) / isokern::sin(angle);
}

}  // namespace isokern
