// The inverse trigonometric functions. Each is a multiple of pi/4 and a polynomial's value on [-1/2, 1/2].
#pragma once

#include "math/coefficients.hpp"
#include "math/double_word_arithmetic.hpp"

namespace isokern::math {

// eighths pi/4 + factor angle, where the factor is ±1 or ±2.
template <class F>
F plus_eighth_turns(const F& eighths, const F& factor, const DoubleWord<F>& angle) {
  using C = Coefficients<ScalarOf<F>>;
  const DoubleWord<F> base = DoubleWord<F>{C::half_pi[0] / 2, C::half_pi[1] / 2} * eighths;
  const DoubleWord<F> sum = exact_ordered_sum<F>(base.high, factor * angle.high);
  return sum.high + mul_add(factor, angle.low, sum.low + base.low);
}

// The angle of (x, y), for an x and a y that are not negative, turned about the y axis if `is_left`. The
// larger must have a normal reciprocal.
template <class F>
F angle_of(const F& y, const F& x, const Like<F, bool>& is_left) {
  using T = ScalarOf<F>;
  const auto is_steep = y > x;
  const F small = select(is_steep, x, y), large = select(is_steep, y, x);
  // Turning by pi/4 then subtracts exactly.
  const F turn = select(small + small > large, T{1}, T{0});
  const DoubleWord<F> t =
      DoubleWord<F>{mul_add<F>(-turn, large, small), T{0}} / exact_ordered_sum<F>(large, turn * small);
  const F square = t.high * t.high;
  const F shift = mul_add<F>(-square, t.low, t.low);
  const F low = mul_add(polynomial(square, Coefficients<T>::atan_tail), square * t.high, shift);

  const F eighths = select(is_steep, T{2} - turn, turn);
  const F factor = select(is_steep, T{-1}, T{1});
  return plus_eighth_turns<F>(select(is_left, T{4} - eighths, eighths), select(is_left, -factor, factor),
                              {t.high, low});
}

template <class F>
F atan(const F& x) {
  const F a = at_most<F>(abs(x), Format<F>::two_to(Format<F>::width));
  return flip_sign(angle_of<F>(a, 1, false), bits_of(x));
}

template <class F>
F atan2(const F& y, const F& x) {
  using T = ScalarOf<F>;
  using Layout = Format<F>;
  // Keeps the division's remainder normal, and its divisor finite.
  const F size = abs(y) + abs(x);
  const F scale = select(size < Layout::two_to(Layout::fraction_width + 16),
                         Layout::two_to(2 * Layout::fraction_width + 12), Layout::two_to(-8));
  F rise = abs(y) * scale, run = abs(x) * scale;
  const F scaled_size = rise + run;
  when(scaled_size == T{0} || scaled_size == Layout::infinity, [&] {
    rise = select(isinf(y), T{1}, T{0});
    run = select(isinf(y) && !isinf(x), T{0}, T{1});
  });
  return flip_sign(angle_of<F>(rise, run, cast<SignedBits<F>>(bits_of(x)) < 0), bits_of(y));
}

// asin(a) up to 1/2. Beyond, asin(sqrt((1 - a) / 2)), which is half of acos(a).
template <class F>
DoubleWord<F> reduced_asin(const F& a) {
  using T = ScalarOf<F>;
  const auto is_far = a > T{0.5};
  const F square = select(is_far, mul_add(a, T{-0.5}, T{0.5}), a * a);
  const DoubleWord<F> s = choose(is_far, square_root<F>({square, T{0}}), {a, T{0}});
  return {s.high, mul_add(polynomial(square, Coefficients<T>::asin_tail), square * s.high, s.low)};
}

template <class F>
F asin(const F& x) {
  using T = ScalarOf<F>;
  const F a = abs(x);
  const auto is_far = a > T{0.5};
  const F magnitude =
      plus_eighth_turns<F>(select(is_far, T{2}, T{0}), select(is_far, T{-2}, T{1}), reduced_asin(a));
  return flip_sign(magnitude, bits_of(x));
}

template <class F>
F acos(const F& x) {
  using T = ScalarOf<F>;
  const F a = abs(x);
  const auto is_far = a > T{0.5};
  const F eighths = select(is_far, select(x < T{0}, T{4}, T{0}), T{2});
  return plus_eighth_turns(eighths, flip_sign<F>(select(is_far, T{2}, T{-1}), bits_of(x)), reduced_asin(a));
}

}  // namespace isokern::math
