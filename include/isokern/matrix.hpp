// 3 by 3 and 4 by 4 matrices, for both sides. The members are the rows, and a vector on the right is a
// column.
#pragma once

#include "isokern/vector.hpp"

namespace isokern {

template <Scalar T>
struct Mat3 {
  using isokern_component = T;
  static constexpr Mat3 identity() { return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}; }
  Vec3<T> x, y, z;
};
template <Scalar T>
struct Mat4 {
  using isokern_component = T;
  static constexpr Mat4 identity() { return {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}; }
  Vec4<T> x, y, z, w;
};

template <class T>
ISOKERN_STRUCT(Mat3<T>, x, y, z);
template <class T>
ISOKERN_STRUCT(Mat4<T>, x, y, z, w);

namespace detail {

template <class A>
concept Matrix3 = Linear<A> && std::same_as<PlainOf<A>, Mat3<ComponentOf<A>>>;
template <class A>
concept Matrix4 = Linear<A> && std::same_as<PlainOf<A>, Mat4<ComponentOf<A>>>;
template <class A>
concept Matrix = Matrix3<A> || Matrix4<A>;

template <class M>
using RowOf = decltype(PlainOf<M>::x);

template <class V, class M>
concept VectorFor = Matrix<M> && std::same_as<PlainOf<V>, RowOf<M>>;

// Result{make(0), make(1), ...}, with each index as a type.
template <class Result, class Make>
Result from_parts(const Make& make) {
  return [&]<std::size_t... I>(std::index_sequence<I...> /*parts*/) {
    return Result{make(std::integral_constant<std::size_t, I>())...};
  }(EachMember<PlainOf<Result>>());
}

// A 4 by 4 matrix is four 3-vectors over a last row. Its inverse and determinant come from two products of
// each pair.
template <class M>
struct Minors {
  using V = Sided<Vec3<ComponentOf<M>>, M>;
  explicit Minors(const M& m)
      : a{m.x.x, m.y.x, m.z.x},
        b{m.x.y, m.y.y, m.z.y},
        c{m.x.z, m.y.z, m.z.z},
        d{m.x.w, m.y.w, m.z.w},
        s(isokern::cross(a, b)),
        t(isokern::cross(c, d)),
        u(a * m.w.y - b * m.w.x),
        v(c * m.w.w - d * m.w.z) {}
  auto determinant() const { return isokern::dot(s, v) + isokern::dot(t, u); }

  V a, b, c, d, s, t, u, v;
};

}  // namespace detail

template <detail::Matrix M>
auto transpose(const M& m) {
  return detail::from_parts<detail::Sided<PlainOf<M>, M>>([&]<class Column>(Column /*column*/) {
    return detail::from_parts<detail::Sided<detail::RowOf<M>, M>>(
        [&]<class Row>(Row /*row*/) { return detail::part<Column::value>(detail::part<Row::value>(m)); });
  });
}

template <class M, detail::VectorFor<M> V>
auto operator*(const M& m, const V& v) {
  return detail::from_parts<detail::Sided<PlainOf<V>, M, V>>(
      [&]<class Row>(Row /*row*/) { return isokern::dot(detail::part<Row::value>(m), v); });
}

template <detail::Matrix A, detail::AlikeLinear<A> B>
auto operator*(const A& a, const B& b) {
  const auto columns = isokern::transpose(b);
  return detail::from_parts<detail::Sided<PlainOf<A>, A, B>>(
      [&]<class Row>(Row /*row*/) { return columns * detail::part<Row::value>(a); });
}

template <detail::Matrix3 M>
auto determinant(const M& m) {
  return isokern::dot(m.x, isokern::cross(m.y, m.z));
}

template <detail::Matrix4 M>
auto determinant(const M& m) {
  return detail::Minors<M>(m).determinant();
}

// By cofactors. A singular matrix gives infinities or NaNs.
template <detail::Matrix3 M>
auto inverse(const M& m) {
  const detail::Sided<PlainOf<M>, M> cofactors{isokern::cross(m.y, m.z), isokern::cross(m.z, m.x),
                                               isokern::cross(m.x, m.y)};
  return isokern::transpose(cofactors) / isokern::dot(m.x, cofactors.x);
}

template <detail::Matrix4 M>
auto inverse(const M& m) {
  const detail::Minors<M> p(m);
  const auto row = [](const auto& first, const auto& last) {
    return detail::Sided<detail::RowOf<M>, M>{first.x, first.y, first.z, last};
  };
  const detail::Sided<PlainOf<M>, M> adjugate{
      row(isokern::cross(p.b, p.v) + p.t * m.w.y, -isokern::dot(p.b, p.t)),
      row(isokern::cross(p.v, p.a) - p.t * m.w.x, isokern::dot(p.a, p.t)),
      row(isokern::cross(p.d, p.u) + p.s * m.w.w, -isokern::dot(p.d, p.s)),
      row(isokern::cross(p.u, p.c) - p.s * m.w.z, isokern::dot(p.c, p.s))};
  return adjugate / p.determinant();
}

}  // namespace isokern
