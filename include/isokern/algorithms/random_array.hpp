// Arrays of random numbers. Element i is what call number first + i on an ik::Random would give.
#pragma once

#include "isokern/array.hpp"
#include "isokern/c/random.h"
#include "isokern/lang/scalar.hpp"

namespace isokern {

struct Draws {
  std::uint64_t seed = 0;
  std::uint64_t stream = 0;
  std::uint64_t first = 0;
};

namespace detail {

template <class T>
concept RandomInteger = std::integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);
template <class T>
concept RandomReal = std::same_as<T, float> || std::same_as<T, double>;

template <class T>
ik_distribution real_distribution(ik_distribution_kind kind, T first, T second = 0) {
  return {kind, type_of<T>(), {first, second}, 0, 0};
}

}  // namespace detail

template <detail::RandomInteger T>
struct UniformBits {
  using value_type = T;
  ik_distribution describe() const { return {IK_RANDOM_BITS, detail::type_of<T>(), {}, 0, 0}; }
};

// In [low, high).
template <detail::RandomInteger T = int>
struct UniformInteger {
  using value_type = T;
  T low, high;
  ik_distribution describe() const {
    return {IK_RANDOM_INTEGER, detail::type_of<T>(), {}, std::int64_t(low), std::int64_t(high)};
  }
};

// In [low, high).
template <detail::RandomReal T>
struct Uniform {
  using value_type = T;
  T low = 0, high = 1;
  ik_distribution describe() const { return detail::real_distribution(IK_RANDOM_UNIFORM, low, high); }
};

template <detail::RandomReal T>
struct Normal {
  using value_type = T;
  T mean = 0, deviation = 1;
  ik_distribution describe() const { return detail::real_distribution(IK_RANDOM_NORMAL, mean, deviation); }
};

template <detail::RandomReal T>
struct Exponential {
  using value_type = T;
  T rate = 1;
  ik_distribution describe() const { return detail::real_distribution(IK_RANDOM_EXPONENTIAL, rate); }
};

template <detail::RandomReal T>
struct Gamma {
  using value_type = T;
  T shape = 1, scale = 1;
  ik_distribution describe() const { return detail::real_distribution(IK_RANDOM_GAMMA, shape, scale); }
};

template <detail::RandomReal T>
struct Poisson {
  using value_type = std::int64_t;
  T mean = 1;
  ik_distribution describe() const { return detail::real_distribution(IK_RANDOM_POISSON, mean); }
};

// Fills an array or a slice, in memory order.
template <ArrayLike Filled, class Distribution>
void fill_random(Filled&& array, const Distribution& distribution, const Draws& draws,
                 const ik_position& position = detail::here()) {
  static_assert(std::same_as<std::remove_reference_t<Filled>,
                             Array<typename Distribution::value_type, detail::rank_of<Filled>>>,
                "isokern: this needs a writable ik::Array of what the distribution gives");
  const ik_distribution described = distribution.describe();
  const ik_draws which{draws.seed, draws.stream, draws.first};
  detail::check(ik_random_fill(array.handle_to_write(position), &described, &which, &position));
}

// ik::random_array(n, ik::Normal<float>(), {.seed = 42}), or ik::random_array<2>({rows, columns}, ...).
template <std::size_t Rank = 1, class Distribution>
auto random_array(const std::type_identity_t<Shape<Rank>>& shape, const Distribution& distribution,
                  const Draws& draws, const ik_position& position = detail::here()) {
  auto array = Array<typename Distribution::value_type, Rank>::unspecified(shape, position);
  isokern::fill_random(array, distribution, draws, position);
  return array;
}

}  // namespace isokern
