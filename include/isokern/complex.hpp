// Complex numbers, for both sides. One has the layout of a std::complex.
#pragma once

#include "isokern/components.hpp"
#include "isokern/math.hpp"

namespace isokern {

template <std::floating_point T>
struct Complex {
  using isokern_component = T;
  T re, im;
};

template <class T>
ISOKERN_STRUCT(Complex<T>, re, im);

namespace detail {

template <class A>
concept ComplexNumber = Linear<A> && std::same_as<PlainOf<A>, Complex<ComponentOf<A>>>;

template <class Z, class... Others>
using ComplexLike = Sided<PlainOf<Z>, Z, Others...>;

// Whether sums of its parts could overflow.
template <class Z>
auto is_huge(const Z& z) {
  return isokern::abs(z.re) + isokern::abs(z.im) > (std::numeric_limits<ComponentOf<Z>>::max)() / 4;
}

// factor * growth, where a zero factor stays zero even if the growth has overflowed.
template <class F>
F grown(const F& factor, const F& growth) {
  return isokern::select(factor == 0 && isokern::isinf(growth), factor * isokern::copysign(1.0F, growth),
                         factor * growth);
}

}  // namespace detail

// Of floats if the parts would add up to a float, and else of doubles.
template <Number A, Number B>
auto complex(const A& re, const B& im) {
  using T = std::conditional_t<std::same_as<detail::Common<A, B>, float>, float, double>;
  return detail::Sided<Complex<T>, A, B>{isokern::cast<T>(re), isokern::cast<T>(im)};
}

template <Number A, Number B>
auto polar(const A& radius, const B& angle) {
  return isokern::complex(radius * isokern::cos(angle), radius * isokern::sin(angle));
}

template <detail::ComplexNumber Z>
auto real(const Z& z) {
  return z.re;
}

template <detail::ComplexNumber Z>
auto imag(const Z& z) {
  return z.im;
}

template <detail::ComplexNumber Z>
detail::ComplexLike<Z> conj(const Z& z) {
  return {z.re, -z.im};
}

// The square of abs.
template <detail::ComplexNumber Z>
auto norm(const Z& z) {
  return detail::sum_of_products(z, z);
}

template <detail::ComplexNumber Z>
auto abs(const Z& z) {
  return isokern::hypot(z.re, z.im);
}

template <detail::ComplexNumber Z>
auto arg(const Z& z) {
  return isokern::atan2(z.im, z.re);
}

template <detail::ComplexNumber Z, Number N>
detail::ComplexLike<Z, N> operator+(const Z& z, const N& x) {
  return {z.re + detail::as_component<Z>(x), z.im};
}

template <Number N, detail::ComplexNumber Z>
auto operator+(const N& x, const Z& z) {
  return z + x;
}

template <detail::ComplexNumber Z, Number N>
auto operator-(const Z& z, const N& x) {
  return z + -detail::as_component<Z>(x);
}

template <Number N, detail::ComplexNumber Z>
auto operator-(const N& x, const Z& z) {
  return -z + x;
}

template <detail::ComplexNumber A, detail::AlikeLinear<A> B>
detail::ComplexLike<A, B> operator*(const A& a, const B& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// Smith's method, which does not square the divisor and so does not overflow early.
template <detail::ComplexNumber A, detail::AlikeLinear<A> B>
auto operator/(const A& dividend, const B& divisor) {
  using T = detail::ComponentOf<A>;
  const auto scale = isokern::select(detail::is_huge(dividend) || detail::is_huge(divisor), T{0.25}, T{1});
  const auto a = dividend * scale;
  const auto b = divisor * scale;
  const auto is_wide = isokern::abs(b.re) >= isokern::abs(b.im);
  const auto large = isokern::select(is_wide, b.re, b.im), lesser = isokern::select(is_wide, b.im, b.re);
  const auto first = isokern::select(is_wide, a.re, a.im), second = isokern::select(is_wide, a.im, a.re);
  const auto ratio = lesser / large;
  const auto across = second - first * ratio;
  return detail::ComplexLike<A, B>{first + second * ratio, isokern::select(is_wide, across, -across)} /
         (large + lesser * ratio);
}

template <Number N, detail::ComplexNumber Z>
auto operator/(const N& x, const Z& z) {
  return isokern::complex(detail::as_component<Z>(x), 0) / z;
}

template <detail::ComplexNumber Z>
detail::ComplexLike<Z> exp(const Z& z) {
  // In two steps where the modulus alone might overflow.
  const auto held_back = isokern::select(z.re > 64, detail::ComponentOf<Z>{32}, 0);
  const auto modulus = isokern::exp(z.re - held_back), rest = isokern::exp(held_back);
  return {isokern::cos(z.im) * modulus * rest, detail::grown(isokern::sin(z.im), modulus) * rest};
}

// The cut of this, sqrt and pow is the negative real axis, where the sign of a zero picks the side.
template <detail::ComplexNumber Z>
detail::ComplexLike<Z> log(const Z& z) {
  using T = detail::ComponentOf<Z>;
  const auto scale = isokern::select(detail::is_huge(z), T{0.5}, T{1});
  const auto modulus = isokern::abs(z * scale);
  // Near the unit circle, the modulus has rounded away what its logarithm needs.
  const auto large = (isokern::max)(isokern::abs(z.re), isokern::abs(z.im)),
             lesser = (isokern::min)(isokern::abs(z.re), isokern::abs(z.im));
  const auto of_excess = isokern::log1p(isokern::fma(lesser, lesser, isokern::fma(large, large, T{-1}))) / 2;
  return {isokern::select(isokern::abs(modulus - 1) < T{0.25}, of_excess,
                          isokern::log(modulus) - isokern::log(scale)),
          isokern::arg(z)};
}

template <detail::ComplexNumber Z>
detail::ComplexLike<Z> sqrt(const Z& z) {
  using T = detail::ComponentOf<Z>;
  // Scaling by a square keeps the sum from overflowing, and a subnormal from losing bits.
  const auto root_of_scale = isokern::select(isokern::abs(z.re) + isokern::abs(z.im) < 1, T{0x1p30}, T{0.5});
  const auto scaled = z * (root_of_scale * root_of_scale);
  const auto large = isokern::sqrt((isokern::abs(scaled.re) + isokern::abs(scaled)) / 2) / root_of_scale;
  const auto lesser = isokern::select(large == 0, T{0}, isokern::abs(z.im) / (2 * large));
  return {isokern::select(z.re < 0, lesser, large),
          isokern::copysign(isokern::select(z.re < 0, large, lesser), z.im)};
}

// exp(exponent log z), for a complex or a real exponent. 0 gives 0, except that anything to the 0 gives 1.
template <detail::ComplexNumber Z, class Exponent>
  requires(Number<Exponent> || detail::AlikeLinear<Z, Exponent>)
auto pow(const Z& z, const Exponent& exponent) {
  constexpr PlainOf<Z> zero{0, 0}, one{1, 0};
  return isokern::select(zero + exponent == zero, one,
                         isokern::select(z == zero, zero, isokern::exp(isokern::log(z) * exponent)));
}

template <detail::ComplexNumber Z>
detail::ComplexLike<Z> sin(const Z& z) {
  return {detail::grown(isokern::sin(z.re), isokern::cosh(z.im)), isokern::cos(z.re) * isokern::sinh(z.im)};
}

template <detail::ComplexNumber Z>
detail::ComplexLike<Z> cos(const Z& z) {
  return {isokern::cos(z.re) * isokern::cosh(z.im), -detail::grown(isokern::sin(z.re), isokern::sinh(z.im))};
}

}  // namespace isokern
