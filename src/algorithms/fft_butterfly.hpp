// Small transforms within one item, and the roots of unity between them.
#pragma once

#include <numbers>
#include <optional>
#include <vector>

#include "math/coefficients.hpp"
#include "math/mul_add.hpp"

namespace isokern::algorithms {

template <class T>
struct Point {  // NOLINT(bugprone-exception-escape): moving a Value copies it
  Value<T> re, im;
};

template <class T>
Point<T> product(const Point<T>& a, const Point<T>& b) {
  return {fma(a.re, b.re, -(a.im * b.im)), fma(a.re, b.im, a.im * b.re)};
}

// A fraction of a circle, in 32 bits, so that reducing it is exact and free.
using Turn = Value<std::uint32_t>;

// exp(-2 pi i turn)
template <class T>
Point<T> root_of_unity(const Turn& turn) {
  using C = math::Coefficients<T>;
  const Turn quadrant = (turn + (1U << 29)) >> 30;
  const Value<T> r = cast<T>(cast<int>(turn - (quadrant << 30))) * static_cast<T>(std::numbers::pi * 0x1p-31),
                 square = r * r;
  const Value<T> sine = fma(math::polynomial(square, C::sin_tail), square * r, r);
  const Value<T> cosine = fma(fma(math::polynomial(square, C::cos_tail), square, T{-0.5}), square, T{1});
  const Value<bool> is_odd = (quadrant & 1U) != 0U;
  const Value<T> re = select(is_odd, sine, cosine), im = select(is_odd, cosine, sine);
  return {select(((quadrant + 1U) & 2U) != 0U, -re, re), select((quadrant & 2U) != 0U, im, -im)};
}

// Multiplies point q by the root for base + q step. Most roots are one product of two others.
template <class T>
void twiddle(std::vector<Point<T>>& points, const std::optional<Turn>& base, const Turn& step) {
  std::vector<Point<T>> fine;
  for (unsigned q = 1; q < 4; ++q) fine.push_back(root_of_unity<T>(step * q));
  for (unsigned first = 0; first < points.size(); first += 4) {
    const bool is_turned = base || first != 0;
    const Point<T> coarse = root_of_unity<T>(base.value_or(0U) + step * first);
    if (is_turned) points[first] = product(points[first], coarse);
    for (unsigned q = 1; q < 4 && first + q < points.size(); ++q)
      points[first + q] = product(points[first + q], is_turned ? product(coarse, fine[q - 1]) : fine[q - 1]);
  }
}

// The transform of up to 16 points.
template <class T>
std::vector<Point<T>> butterfly(const std::vector<Point<T>>& points) {
  const std::size_t half = points.size() / 2;
  if (half == 0) return points;
  std::vector<Point<T>> even, odd;
  for (std::size_t q = 0; q < points.size(); ++q) (q % 2 == 0 ? even : odd).push_back(points[q]);
  const std::vector<Point<T>> low = butterfly(even), high = butterfly(odd);

  // The cosines of sixteenths of a circle.
  constexpr std::array<double, 5> cosines{1, 0.92387953251128675613, std::numbers::sqrt2 / 2,
                                          0.38268343236508977173, 0};
  std::vector<Point<T>> result(points.size());
  for (std::size_t q = 0; q < half; ++q) {
    const std::size_t sixteenths = q * 8 / half, within = sixteenths % 4;
    Point<T> turned = high[q];
    if (within != 0)
      turned = product(turned, {static_cast<T>(cosines[within]), static_cast<T>(-cosines[4 - within])});
    if (sixteenths >= 4) turned = {turned.im, -turned.re};
    result[q] = {low[q].re + turned.re, low[q].im + turned.im};
    result[q + half] = {low[q].re - turned.re, low[q].im - turned.im};
  }
  return result;
}

}  // namespace isokern::algorithms
