// The streams as released. If these sums change, so do the results of users' programs.
#pragma once

#include "isokern/random.hpp"

inline constexpr std::uint64_t frozen_f32 = 3385978182242958035, frozen_f64 = 5849256116504814020;

template <class T>
std::uint64_t hash_of_draws() {
  std::uint64_t hash = 0;
  const auto add = [&]<class N>(N draw) {
    hash = (hash ^ hash >> 29 ^ std::bit_cast<isokern::detail::BitsOf<N>>(draw)) * 0x100000001b3;
  };
  isokern::Random<T> random(2026, 7);
  for (int round = 0; round < 300; ++round) {
    add(random.bits32());
    add(random.integer(-1000000000, 1200000000));
    add(random.integer(std::uint64_t{5}, std::uint64_t{9} << 60));
    add(random.uniform());
    add(random.uniform(T(-0.3), T(7.1)));
    add(random.normal());
    add(random.normal(T(0.7), T(1.3)));
    add(random.exponential(T(0.3)));
    for (const T shape : {T(0.3), T(1.1), T(77.7), T(1e9)}) add(random.gamma(shape, T(1.7)));
    for (const T mean : {T(0.3), T(9.9), T(12.3), T(456.7), T(1e12)}) add(random.poisson(mean));
  }
  return hash;
}
