// sin, cos and tan, from polynomials for sin and cos on about [-pi/4, pi/4].
#pragma once

#include "math/angle.hpp"
#include "math/double_word_arithmetic.hpp"

namespace isokern::math {

// Neither is normalised.
template <class F>
struct SineAndCosine {  // NOLINT(bugprone-exception-escape): moving a Value copies it
  DoubleWord<F> sine;
  DoubleWord<F> cosine;
};

template <class F>
SineAndCosine<F> sin_and_cos(const DoubleWord<F>& remainder) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const auto& [r, r_low] = remainder;
  const F square = r * r;
  const F rough_cos = mul_add(square, T{-0.5}, T{1});

  const F sin_tail = polynomial(square, C::sin_tail);
  const F sin_shift = r_low * rough_cos;

  const F cos_tail = polynomial(square, C::cos_tail);
  const F rounding_error = mul_add(square, T{-0.5}, T{1} - rough_cos);
  const F cos_shift = mul_add(r_low, -r, rounding_error);
  return {{r, mul_add(sin_tail, square * r, sin_shift)},
          {rough_cos, mul_add(cos_tail, square * square, cos_shift)}};
}

template <class F>
F sin_of_reduced(const ReducedAngle<F>& angle) {
  const auto [sine, cosine] = sin_and_cos(angle.remainder);
  const F unsigned_result =
      select((angle.quadrant & 1U) == 0U, sine.high + sine.low, cosine.high + cosine.low);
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

template <class F>
F tan(const F& x) {
  const ReducedAngle<F> angle = reduce_angle<F>(abs(x));
  const SineAndCosine<F> parts = sin_and_cos(angle.remainder);
  const DoubleWord<F> sine = normalised(parts.sine), cosine = normalised(parts.cosine);
  const auto is_even = (angle.quadrant & 1U) == 0U;
  const DoubleWord<F> quotient = choose(is_even, sine, cosine) / choose(is_even, cosine, sine);
  return flip_sign<F>(quotient.high + quotient.low, bits_of(x) ^ (angle.quadrant << (Format<F>::width - 1)));
}

}  // namespace isokern::math
