#include "true_values.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "isokern/c/math.h"

namespace isokern::math_test {
namespace {

constexpr mpfr_rnd_t nearest = MPFR_RNDN;

void set_root_of_pi_times(mpfr_ptr result, double factor) {
  mpfr_const_pi(result, nearest);
  mpfr_mul_d(result, result, factor, nearest);
  mpfr_sqrt(result, result, nearest);
}

// Newton's method. It starts from Isokern's answer, but ends at the truth or throws.
void invert_erf(mpfr_ptr y, mpfr_srcptr value, bool complement) {
  const double given = mpfr_get_d(value, nearest);
  mpfr_set_d(y, complement ? ik_erfcinv_f64(given) : ik_erfinv_f64(given), nearest);
  BigFloat step, slope, root;
  set_root_of_pi_times(root.get(), 0.25);
  for (int round = 0; round < 12; ++round) {
    (complement ? mpfr_erfc : mpfr_erf)(step.get(), y, nearest);
    mpfr_sub(step.get(), step.get(), value, nearest);
    mpfr_sqr(slope.get(), y, nearest);
    mpfr_exp(slope.get(), slope.get(), nearest);
    mpfr_mul(slope.get(), slope.get(), root.get(), nearest);
    mpfr_mul(step.get(), step.get(), slope.get(), nearest);
    (complement ? mpfr_add : mpfr_sub)(y, y, step.get(), nearest);
    if (mpfr_zero_p(step.get()) || (mpfr_regular_p(y) && mpfr_get_exp(step.get()) < mpfr_get_exp(y) - 45))
      return;
  }
  throw std::runtime_error("no inverse was found for " + std::to_string(given));
}

int erfinv(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t /*rounding*/) {
  const double given = mpfr_get_d(x, nearest);
  if (given == 0 || !(std::abs(given) < 1))
    return mpfr_set_d(result, given == 0 ? given : std::abs(given) == 1 ? given * INFINITY : NAN, nearest);
  invert_erf(result, x, false);
  return 0;
}

int erfcinv(mpfr_ptr result, mpfr_srcptr q, mpfr_rnd_t /*rounding*/) {
  const double given = mpfr_get_d(q, nearest);
  if (given > 0 && given < 0.5) {
    invert_erf(result, q, true);
    return 0;
  }
  return erfinv(result, BigFloat(given < 0 ? NAN : 1 - given).get(), nearest);
}

int normal_quantile(mpfr_ptr result, mpfr_srcptr p, mpfr_rnd_t /*rounding*/) {
  erfcinv(result, BigFloat(2 * mpfr_get_d(p, nearest)).get(), nearest);
  BigFloat root;
  mpfr_sqrt_ui(root.get(), 2, nearest);
  mpfr_mul(result, result, root.get(), nearest);
  return mpfr_sub(result, BigFloat(0).get(), result, nearest);
}

int normal_log_pdf(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t /*rounding*/) {
  BigFloat constant;
  set_root_of_pi_times(constant.get(), 2);
  mpfr_log(constant.get(), constant.get(), nearest);
  mpfr_sqr(result, x, nearest);
  mpfr_div_si(result, result, -2, nearest);
  return mpfr_sub(result, result, constant.get(), nearest);
}

int normal_pdf(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t /*rounding*/) {
  normal_log_pdf(result, x, nearest);
  return mpfr_exp(result, result, nearest);
}

int normal_cdf(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t /*rounding*/) {
  mpfr_sqrt_ui(result, 2, nearest);
  mpfr_div(result, x, result, nearest);
  mpfr_neg(result, result, nearest);
  mpfr_erfc(result, result, nearest);
  return mpfr_div_ui(result, result, 2, nearest);
}

int normal_log_cdf(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t /*rounding*/) {
  const double given = mpfr_get_d(x, nearest);
  if (given == INFINITY) return mpfr_set_d(result, 0, nearest);
  if (given < -1e4) {
    // MPFR's erfc would underflow. The next term of this series is below 2^-75 of the result.
    normal_log_pdf(result, x, nearest);
    return mpfr_sub_d(result, result, std::log(-given) + 1 / (given * given), nearest);
  }
  normal_cdf(result, BigFloat(-std::abs(given)).get(), nearest);
  if (!(given > 0)) return mpfr_log(result, result, nearest);
  mpfr_neg(result, result, nearest);
  return mpfr_log1p(result, result, nearest);
}

int lgamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

int logb(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  return mpfr_set_d(result, std::logb(mpfr_get_d(x, rounding)), rounding);
}

int ldexp(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
  if (mpfr_nan_p(n)) return mpfr_set(result, n, rounding);
  return mpfr_mul_2si(result, x, std::clamp(mpfr_get_si(n, MPFR_RNDZ), -9999L, 9999L), rounding);
}

}  // namespace

int compute_true_value(const std::string& name, const std::array<double, 3>& arguments, mpfr_ptr result) {
  static const std::map<std::string, int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)> of_one{
      {"exp", mpfr_exp},
      {"exp2", mpfr_exp2},
      {"exp10", mpfr_exp10},
      {"expm1", mpfr_expm1},
      {"log", mpfr_log},
      {"log2", mpfr_log2},
      {"log10", mpfr_log10},
      {"log1p", mpfr_log1p},
      {"cbrt", mpfr_cbrt},
      {"sin", mpfr_sin},
      {"cos", mpfr_cos},
      {"tan", mpfr_tan},
      {"asin", mpfr_asin},
      {"acos", mpfr_acos},
      {"atan", mpfr_atan},
      {"sinh", mpfr_sinh},
      {"cosh", mpfr_cosh},
      {"tanh", mpfr_tanh},
      {"asinh", mpfr_asinh},
      {"acosh", mpfr_acosh},
      {"atanh", mpfr_atanh},
      {"erf", mpfr_erf},
      {"erfc", mpfr_erfc},
      {"erfinv", erfinv},
      {"erfcinv", erfcinv},
      {"lgamma", lgamma},
      {"tgamma", mpfr_gamma},
      {"digamma", mpfr_digamma},
      {"normal_pdf", normal_pdf},
      {"normal_log_pdf", normal_log_pdf},
      {"normal_cdf", normal_cdf},
      {"normal_log_cdf", normal_log_cdf},
      {"normal_quantile", normal_quantile},
      {"round", mpfr_rint_round},
      {"logb", logb}};
  static const std::map<std::string, int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)> of_two{
      {"pow", mpfr_pow},   {"hypot", mpfr_hypot},         {"atan2", mpfr_atan2}, {"fdim", mpfr_dim},
      {"fmod", mpfr_fmod}, {"remainder", mpfr_remainder}, {"ldexp", ldexp}};
  BigFloat x(arguments[0]), y(arguments[1]), z(arguments[2]);
  if (name == "fma") return mpfr_fma(result, x.get(), y.get(), z.get(), nearest);
  if (of_two.contains(name)) return of_two.at(name)(result, x.get(), y.get(), nearest);
  return of_one.at(name)(result, x.get(), nearest);
}

}  // namespace isokern::math_test
