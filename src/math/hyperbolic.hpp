// The hyperbolic functions and their inverses.
#pragma once

#include "math/exponentials.hpp"
#include "math/logarithms.hpp"

namespace isokern::math {

// With a = k ln 2 + r, sinh(a) = sinh(k ln 2) cosh(r) + cosh(k ln 2) sinh(r), and cosh(a) is the same with
// the factors swapped. So nothing is divided. `sign` is that of exp(-a) in the function.
template <class F>
F half_sum_of_exponentials(const F& a, ScalarOf<F> sign) {
  using T = ScalarOf<F>;
  using C = Coefficients<T>;
  const F shifted = shifted_exponent(a);
  const auto [r, r_low] = minus_doublings<F>({a, T{0}}, shifted - integer_shift<F>);
  const F square = r * r;
  const F sinh_rest = mul_add(polynomial(square, C::sinh_tail), square * r, r_low);
  const F cosh_rest = mul_add(polynomial(square, C::cosh_tail), square, r * r_low);

  const F rising = add_to_exponent<F>(T{0.5}, shifted);
  const F falling = bit_cast<F>(bits_of(sign / 2) - (bits_of(shifted) << Format<F>::fraction_width));
  const DoubleWord<F> value = exact_ordered_sum(rising, falling);
  const F slope = rising - falling;
  const F linear = mul_add(slope, r, value.high);
  const F linear_error = mul_add(slope, r, value.high - linear);
  const F lost = mul_add<F>((rising - slope) - falling, r, value.low);

  F result = linear + mul_add(value.high, cosh_rest, mul_add(slope, sinh_rest, linear_error + lost));
  when(!(a < C::exp_normal_limit - 2), [&] { result = times_exp<F>({T{0.5}, T{0}}, {a, T{0}}); });
  return result;
}

template <class F>
F sinh(const F& x) {
  return flip_sign(half_sum_of_exponentials<F>(abs(x), -1), bits_of(x));
}

template <class F>
F cosh(const F& x) {
  return half_sum_of_exponentials<F>(abs(x), 1);
}

// tanh(a) = e / (e + 2), where e = exp(2 a) - 1.
template <class F>
F tanh(const F& x) {
  using T = ScalarOf<F>;
  const F a = at_most<F>(abs(x), T{20});
  const DoubleWord<F> e = normalised(extended_expm1<F>(a + a));
  const DoubleWord<F> quotient = e / (e + T{2});
  return flip_sign<F>(quotient.high + quotient.low, bits_of(x));
}

// log(1 + offset + sqrt(square)), which is log(2 a) where a is too large to be squared.
template <class F>
F inverse_hyperbolic(const F& a, const DoubleWord<F>& offset, const DoubleWord<F>& square) {
  using T = ScalarOf<F>;
  const auto is_huge = a > Format<F>::two_to(Format<F>::fraction_width + 4);
  const DoubleWord<F> argument = choose<F>(is_huge, {a, T{0}}, normalised(offset + square_root(square)));
  return select(a < Format<F>::infinity, log1p_of_words<F>(argument, select(is_huge, T{1}, T{0})), a);
}

template <class F>
F asinh(const F& x) {
  using T = ScalarOf<F>;
  const F a = abs(x);
  const F magnitude = inverse_hyperbolic(a, exact_sum<F>(a, T{-1}), exact_product(a, a) + T{1});
  // There the sum that cancels the 1 has lost some of its bits.
  return select(a < Format<F>::two_to(-Format<F>::fraction_width / 2 - 1), x,
                flip_sign(magnitude, bits_of(x)));
}

template <class F>
F acosh(const F& x) {
  using T = ScalarOf<F>;
  const F result =
      inverse_hyperbolic(x, exact_ordered_sum<F>(x, T{-1}), normalised(exact_product(x, x) + T{-1}));
  return select(x >= T{1}, result, Format<F>::nan);
}

// atanh(a) = log(1 + 2 a / (1 - a)) / 2
template <class F>
F atanh(const F& x) {
  using T = ScalarOf<F>;
  const F a = abs(x);
  const F twice = log1p_of_words(DoubleWord<F>{a + a, T{0}} / exact_ordered_sum<F>(T{1}, -a));
  const F edge = select(a == T{1}, Format<F>::infinity, Format<F>::nan);
  return flip_sign<F>(select(a < T{1}, twice * T{0.5}, edge), bits_of(x));
}

}  // namespace isokern::math
