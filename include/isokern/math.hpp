// Elementary functions for both sides. A plain argument gives the same bits as a traced one.
#pragma once

#include "isokern/lang/primitives.hpp"

namespace isokern {

template <Number X>
auto exp(const X& x) {
  return detail::library_function("exp", ik_exp_f32, ik_exp_f64, x);
}

template <Number X>
auto log(const X& x) {
  return detail::library_function("log", ik_log_f32, ik_log_f64, x);
}

template <Number X>
auto sin(const X& x) {
  return detail::library_function("sin", ik_sin_f32, ik_sin_f64, x);
}

template <Number X>
auto cos(const X& x) {
  return detail::library_function("cos", ik_cos_f32, ik_cos_f64, x);
}

template <Number X, Number Y>
auto pow(const X& x, const Y& y) {
  return detail::library_function("pow", ik_pow_f32, ik_pow_f64, x, y);
}

template <Number X>
auto erf(const X& x) {
  return detail::library_function("erf", ik_erf_f32, ik_erf_f64, x);
}

}  // namespace isokern
