// Matrix products and Fourier transforms.
#pragma once

#include "isokern/algorithms/reduce.hpp"
#include "isokern/complex.hpp"

namespace isokern {

// Of two matrices, or of a matrix and a vector in either order.
template <ArrayLike A, ArrayLike B>
auto matmul(A&& a, B&& b, const ik_position& position = detail::here()) {
  constexpr std::size_t left = detail::rank_of<A>, right = detail::rank_of<B>;
  static_assert(
      left <= 2 && right <= 2 && left + right >= 3,
      "isokern: ik::matmul takes two matrices, or a matrix and a vector; for two vectors use ik::sum(a * b)");
  using T = detail::Promoted<detail::ElementOf<A>, detail::ElementOf<B>>;
  Shape<left + right - 2> shape;
  if constexpr (left == 2) shape[0] = a.extent(0);
  if constexpr (right == 2) shape[left - 1] = b.extent(1);
  const auto first = detail::converted_handle<T>(std::forward<A>(a), position);
  const auto second = detail::converted_handle<T>(std::forward<B>(b), position);
  return detail::make_array<T>(shape, ik_matmul, first.get(), second.get(), &position);
}

namespace detail {

template <class A>
auto fourier_transform(A&& x, bool inverse, const ik_position& position) {
  static_assert(ComplexNumber<ElementOf<A>>,
                "isokern: an FFT takes ik::Complex numbers; use ik::complex(x, 0)");
  const auto shape = x.shape();
  const auto input = handle_of(std::forward<A>(x), position);
  return make_array<ElementOf<A>>(shape, ik_fft, input.get(), inverse ? 1 : 0, &position);
}

}  // namespace detail

// Transforms each row. The last extent must be a power of two.
template <ArrayLike A>
auto fft(A&& x, const ik_position& position = detail::here()) {
  return detail::fourier_transform(std::forward<A>(x), false, position);
}

// The inverse, which divides by the length.
template <ArrayLike A>
auto ifft(A&& x, const ik_position& position = detail::here()) {
  return detail::fourier_transform(std::forward<A>(x), true, position);
}

}  // namespace isokern
