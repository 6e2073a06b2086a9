// The fma that the algorithms call, and what is built from it. On the host, isokern::fma would cross the C
// ABI and set the float mode at every step.
#pragma once

#include <array>

#include "math/fma.hpp"
#include "platform/fma.hpp"

namespace isokern::math {

// Static initialisers that run before this one see false, which gives the same bits.
inline const bool host_has_fma = platform::has_fma(platform::vector_level());

template <class T>
[[gnu::noinline, gnu::const]] T outlined_software_fma(T a, T b, T c) {
  return software_fma(a, b, c);
}

template <class F>
F mul_add(const F& a, const std::type_identity_t<F>& b, const std::type_identity_t<F>& c) {
  if constexpr (Traced<F>) {
    return isokern::fma(a, b, c);
  } else {
    return host_has_fma ? platform::fma_instruction(a, b, c) : outlined_software_fma(a, b, c);
  }
}

template <class F>
DoubleWord<F> exact_product(const F& a, const std::type_identity_t<F>& b) {
  const F product = a * b;
  return {product, mul_add(a, b, -product)};
}

// The constant term comes first, at `First`.
template <std::size_t First = 0, class F, std::size_t N>
F polynomial(const F& x, const std::array<ScalarOf<F>, N>& coefficients) {
  F sum = coefficients.back();
#pragma GCC unroll 32
  for (std::size_t i = N - 1; i > First; --i) sum = mul_add(sum, x, coefficients[i - 1]);
  return sum;
}

}  // namespace isokern::math
