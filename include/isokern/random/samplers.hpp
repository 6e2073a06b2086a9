// How random bits become each distribution. Any change to a result here changes users' streams.
//
// No rounded product feeds a sum except through fma. So there is nothing for the `fused` mode or the host's
// compiler to contract, and neither changes a bit.
#pragma once

#include <numbers>

#include "isokern/lang/control.hpp"
#include "isokern/lang/view.hpp"
#include "isokern/math.hpp"
#include "isokern/random/philox.hpp"

namespace isokern::detail::sampling {

template <class F>
using Word = Like<F, std::uint32_t>;
template <class F>
using Block = std::array<Word<F>, 4>;
template <class F>
using Key = std::array<Word<F>, 2>;
// As many random bits as F has.
template <class F>
using Draw = Like<F, BitsOf<ScalarOf<F>>>;

template <class W>
Like<W, std::uint64_t> joined(const W& low, const W& high) {
  return isokern::cast<std::uint64_t>(high) << 32 | low;
}

// A multiple of F's epsilon / 2 in [0, 1).
template <class F>
F unit(const Draw<F>& bits) {
  using T = ScalarOf<F>;
  using Signed = std::make_signed_t<BitsOf<T>>;
  constexpr int spare_bits = 8 * sizeof(T) - std::numeric_limits<T>::digits;
  return isokern::cast<T>(isokern::cast<Signed>(bits >> spare_bits)) *
         (std::numeric_limits<T>::epsilon() / 2);
}

// In (0, 1], with all the bits' resolution near 0, where the tails come from. The product is exact.
template <class F, class Bits>
F positive_unit(const Bits& bits) {
  using T = ScalarOf<F>;
  constexpr T step = sizeof(ScalarOf<Bits>) == 4 ? T{0x1p-32} : T{0x1p-64};
  return isokern::cast<T>(bits) * step + step / 2;
}

template <class F>
F exponential(const Draw<F>& bits) {
  return isokern::abs(isokern::log(positive_unit<F>(bits)));
}

// Box and Muller's two independent normals.
template <class F>
std::array<F, 2> normal_pair(const Draw<F>& for_radius, const Draw<F>& for_angle) {
  using T = ScalarOf<F>;
  constexpr T pi = std::numbers::pi_v<T>;
  const F radius = isokern::sqrt(2 * exponential<F>(for_radius));
  const F angle = isokern::fma(unit<F>(for_angle), 2 * pi, -pi);
  return {radius * isokern::cos(angle), radius * isokern::sin(angle)};
}

// Any number of blocks from one: each is the counter of the next. A rejection method then takes the same
// length of its stream however many tries it needs.
template <class F>
class Chain {
 public:
  Chain(const Block<F>& counter, const Key<F>& key) : block_(counter), key_(key) {}

  const Block<F>& next() { return block_ = isokern::philox4x32(block_, key_); }

  std::array<Like<F, std::uint64_t>, 2> two_wide_draws() {
    next();
    return {joined(block_[0], block_[1]), joined(block_[2], block_[3])};
  }

  std::array<Draw<F>, 4> four_draws() {
    if constexpr (sizeof(ScalarOf<F>) == 4) {
      return next();
    } else {
      const auto first = two_wide_draws();
      const auto second = two_wide_draws();
      return {first[0], first[1], second[0], second[1]};
    }
  }

 private:
  Block<F> block_;
  Key<F> key_;
};

// Lemire's method for [0, count). `bits` is the first try.
template <class F, class U>
U below(const U& count, U bits, Chain<F>& retries) {
  when(bits * count < count, [&] {
    const U unfair = (0U - count) % count;
    loop_while([&] { return bits * count < unfair; },
               [&] { bits = isokern::cast<U>(retries.two_wide_draws()[0]); });
  });
  return isokern::mul_high(bits, count);
}

inline constexpr float series_limit = 0.125F;

// log(1 + t) less its Taylor polynomial of this degree. The acceptance tests, as usually written, multiply
// the rounding errors of that difference by the shape or the mean, and so go wrong for large ones.
template <int Degree, class F>
F log1p_remainder(const F& t) {
  using T = ScalarOf<F>;
  const auto terms = [](const F& x, int lowest, int highest) {  // over x^lowest
    F sum = T(highest % 2 == 0 ? -1 : 1) / T(highest);
    for (int power = highest - 1; power >= lowest; --power) {
      sum = isokern::fma(sum, x, T(power % 2 == 0 ? -1 : 1) / T(power));
    }
    return sum;
  };
  F result = 0;
  when(isokern::abs(t) < T{series_limit}, [&] {
    result = terms(t, Degree + 1, Degree + (sizeof(T) == 4 ? 8 : 18));
    for (int power = 0; power <= Degree; ++power) result *= t;
  }).otherwise([&] {
    const F rounded = 1 + t, s = rounded - 1;
    result = isokern::fma(-s, terms(s, 1, Degree), isokern::log(rounded));
  });
  return result;
}

// Marsaglia and Tsang's method. The shape must be finite, and not negative.
template <class F>
F gamma(const F& shape, Chain<F>& chain) {
  using T = ScalarOf<F>;
  const F d = shape + isokern::select(shape < 1, T{2} / 3, T{-1} / 3);
  const F spread = 3 * isokern::sqrt(d);
  F t = 0;
  Draw<F> for_small_shape = 0U;
  Like<F, bool> rejected = true;
  loop_while([&] { return rejected; },
             [&] {
               const auto draws = chain.four_draws();
               t = normal_pair<F>(draws[0], draws[1])[0] / spread;
               for_small_shape = draws[3];
               const F log_ratio = d * log1p_remainder<3>(t) * 3;
               rejected = !(t > -1 && -exponential<F>(draws[2]) <= log_ratio);
             });
  // d (1 + t)^3. For a large shape, 1 + t would lose most of t.
  const F root = 1 + t;
  F result = isokern::select(isokern::abs(t) < T{series_limit},
                             isokern::fma(d, t * isokern::fma(t, t + 3, T{3}), d), d * root * root * root);
  when(shape < 1, [&] {
    result =
        isokern::select(shape > 0, result * isokern::exp(-exponential<F>(for_small_shape) / shape), T{0});
  });
  return result;
}

// Inversion. It tries 0 last, so that the rare counts of a tiny mean get the uniform's fine end.
template <class F>
Like<F, int> small_poisson(const F& mean, Chain<F>& chain) {
  F left = positive_unit<F>(chain.two_wide_draws()[0]);
  F probability = isokern::exp(-mean), count = 0;
  // Past twice the mean, all further probabilities add up to less than the latest.
  loop_while([&] { return left > 0 && (count < 2 * mean || left <= probability); },
             [&] {
               count += 1;
               probability = probability * mean / count;
               left -= probability;
             });
  return isokern::cast<int>(isokern::select(left > 0, ScalarOf<F>{0}, count));
}

// Whether `height` is at most the probability of `count`, which is `shortfall` below the mean.
template <class F>
Like<F, bool> is_under_poisson(const F& height, const F& count, const F& shortfall, const F& mean) {
  using T = ScalarOf<F>;
  static constexpr auto factorials = [] {
    std::array<T, 16> table{};
    std::uint64_t product = 1;
    for (std::size_t k = 0; k < table.size(); product *= ++k) table[k] = static_cast<T>(product);
    return table;
  }();
  F factor = 0, exponent = 0;  // the probability is exp(exponent) / factor
  when(count < T{factorials.size()}, [&] {
    factor = isokern::lookup(factorials, isokern::cast<int>(count));
    exponent = isokern::fma(count, isokern::log(mean), -mean);
  }).otherwise([&] {
    const F inverse = 1 / count;
    F stirling = T{1} / 1188;
    for (const T term : {T{-1} / 1680, T{1} / 1260, T{-1} / 360, T{1} / 12}) {
      stirling = isokern::fma(stirling, inverse * inverse, term);
    }
    factor = isokern::sqrt(2 * std::numbers::pi_v<T> * count);
    exponent = isokern::fma(count, log1p_remainder<1>(shortfall / count), -stirling * inverse);
  });
  return isokern::log(height * factor) <= exponent;
}

// Hörmann's PTRS, for a mean of 10 or more. It works on the distance from floor(mean), which keeps every
// integer within reach where F could not hold the count.
template <class F>
Like<F, std::int64_t> large_poisson(const F& mean, Chain<F>& chain) {
  using T = ScalarOf<F>;
  const F whole = isokern::floor(mean), fraction = mean - whole;
  const F b = isokern::fma(T(2.53), isokern::sqrt(mean), T(0.931));
  const F a = isokern::fma(T(0.02483), b, T(-0.059));
  const F surely_under = T(0.9277) - T(3.6224) / (b - 2);
  F distance = 0;
  Like<F, bool> rejected = true;
  loop_while([&] { return rejected; },
             [&] {
               const auto draws = chain.two_wide_draws();
               const F u = unit<F>(isokern::cast<Draw<F>>(draws[0])) - T{0.5};
               const F v = positive_unit<F>(isokern::cast<Draw<F>>(draws[1]));
               const F to_edge = T{0.5} - isokern::abs(u);
               distance = isokern::floor(isokern::fma(2 * a / to_edge + b, u, fraction + T(0.43)));
               rejected = to_edge < T(0.07) || v > surely_under;
               const F count = whole + distance;
               when(rejected && count >= 0 && (to_edge >= T(0.013) || v <= to_edge), [&] {
                 const F hat = (T(1.1239) + T(1.1328) / (b - T(3.4))) / (a / (to_edge * to_edge) + b);
                 rejected = !is_under_poisson<F>(v * hat, count, fraction - distance, mean);
               });
             });
  return isokern::cast<std::int64_t>(whole) + isokern::cast<std::int64_t>(distance);
}

inline constexpr float largest_poisson_mean = 0x1p62F;

template <class F>
Like<F, std::int64_t> poisson(const F& mean, Chain<F>& chain) {
  Like<F, std::int64_t> count = -1;
  when(mean < 10, [&] { when(mean >= 0, [&] { count = small_poisson(mean, chain); }); }).otherwise([&] {
    when(mean <= largest_poisson_mean, [&] { count = large_poisson(mean, chain); });
  });
  return count;
}

}  // namespace isokern::detail::sampling
