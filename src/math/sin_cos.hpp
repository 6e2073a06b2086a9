// sin and cos, from polynomials for both on about [-pi/4, pi/4].
#pragma once

#include "math/angle.hpp"

namespace isokern::math {

template <class F>
F sin_of_reduced(const ReducedAngle<F>& angle) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const auto& [r, r_low] = angle.remainder;
  const F square = r * r;
  const F rough_cos = mul_add(square, T{-0.5}, T{1});

  const F sin_tail = polynomial(square, C::sin_tail);
  const F sin_shift = r_low * rough_cos;
  const F sin_r = r + mul_add(sin_tail, square * r, sin_shift);

  const F cos_tail = polynomial(square, C::cos_tail);
  const F rounding_error = mul_add(square, T{-0.5}, T{1} - rough_cos);
  const F cos_shift = mul_add(r_low, -r, rounding_error);
  const F cos_r = rough_cos + mul_add(cos_tail, square * square, cos_shift);

  const F unsigned_result = select((angle.quadrant & 1U) == 0U, sin_r, cos_r);
  return flip_sign(unsigned_result, angle.quadrant << (Format<F>::width - 2));
}

template <class F>
F sin(const F& x) {
  const F of_magnitude = sin_of_reduced(reduce_angle<F>(abs(x)));
  return flip_sign(of_magnitude, bits_of(x));
}

template <class F>
F cos(const F& x) {
  ReducedAngle<F> angle = reduce_angle<F>(abs(x));
  angle.quadrant += 1U;
  return sin_of_reduced(angle);
}

}  // namespace isokern::math
