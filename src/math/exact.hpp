// The functions whose results are exact, or rounded only once.
#pragma once

#include "math/extended_exp.hpp"
#include "math/log.hpp"

namespace isokern::math {

// Adding a whole 1/2 would carry the number just below 1/2 up to 1.
template <class F>
F round(const F& x) {
  constexpr auto below_half = ScalarOf<F>{0.5} - Format<F>::two_to(-Format<F>::fraction_width - 2);
  return trunc(x + flip_sign<F>(below_half, bits_of(x)));
}

template <class F>
F logb(const F& x) {
  return split_for_log<F>(abs(x), 1).k;
}

// x 2^trunc(n). If an earlier factor makes it subnormal, the last one makes it zero, so it is rounded once.
template <class F>
F ldexp(const F& x, const F& n) {
  using T = ScalarOf<F>;
  constexpr T step = Format<F>::bias - 1;
  const F whole = trunc(clamp(n, -3 * step, 3 * step));
  const F last = clamp(whole, -step, step);
  const F result = scale_in_halves<F>(x, whole - last) * add_to_exponent<F>(T{1}, last + integer_shift<F>);
  return select(isnan(n), n, result);
}

template <class F>
F fdim(const F& x, const F& y) {
  return select(x <= y, ScalarOf<F>{0}, x - y);
}

template <class F>
F nextafter(const F& x, const F& y) {
  using T = ScalarOf<F>;
  const auto grows = (x < y) == (x > T{0});
  const F neighbour = bit_cast<F>(select(grows, bits_of(x) + 1U, bits_of(x) - 1U));
  const F from_zero = flip_sign<F>(std::numeric_limits<T>::denorm_min(), bits_of(y));
  return select(x < y || x > y, select(x == T{0}, from_zero, neighbour), select(x == y, y, Format<F>::nan));
}

// Long division of magnitudes, nearly a significand's width at a time. Each round divides by the multiple
// b 2^j that leaves a quotient which fits a significand, so that the fma is exact.
template <class F>
F remainder_of_magnitudes(const F& a, const F& b) {
  using T = ScalarOf<F>;
  using Layout = Format<F>;
  const F normal_b = b * select(b < T{1}, Layout::two_to(Layout::fraction_width), T{1});
  const Bits<F> fraction = bits_of(normal_b) & Layout::fraction_mask;

  F rest = select(a < Layout::infinity && b > T{0}, a, Layout::nan);
  loop_while([&] { return rest >= b; },
             [&] {
               const F aligned = bit_cast<F>((bits_of(rest) & ~Layout::fraction_mask) | fraction);
               const F multiple = aligned * Layout::two_to(-Layout::fraction_width);
               const F divisor = select(multiple > b, multiple, b);
               // The quotient may have been rounded up to the next whole number.
               const F signed_rest = mul_add<F>(-trunc(rest / divisor), divisor, rest);
               rest = select(signed_rest < T{0}, signed_rest + divisor, signed_rest);
             });
  return rest;
}

template <class F>
F fmod(const F& x, const F& y) {
  return flip_sign(remainder_of_magnitudes<F>(abs(x), abs(y)), bits_of(x));
}

// Taking out an even number of divisors leaves the ties to be settled. A doubling that overflows is harmless.
template <class F>
F remainder(const F& x, const F& y) {
  const F b = abs(y);
  const F even = remainder_of_magnitudes<F>(abs(x), b + b);
  const F odd = even - b;
  return flip_sign<F>(select(even + even > b, select(odd + odd >= b, odd - b, odd), even), bits_of(x));
}

}  // namespace isokern::math
