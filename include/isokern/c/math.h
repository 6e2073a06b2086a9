/* The kernels' own math, for the host: the same algorithms, so the same bits, whatever the caller's compiler
 * flags or float mode. docs/math.md has the error bounds. */
#ifndef ISOKERN_C_MATH_H
#define ISOKERN_C_MATH_H

#include "isokern/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Exponentials and logarithms. */
IK_API float ik_exp_f32(float x);
IK_API double ik_exp_f64(double x);
IK_API float ik_exp2_f32(float x);
IK_API double ik_exp2_f64(double x);
IK_API float ik_exp10_f32(float x);
IK_API double ik_exp10_f64(double x);
IK_API float ik_expm1_f32(float x);
IK_API double ik_expm1_f64(double x);
IK_API float ik_log_f32(float x);
IK_API double ik_log_f64(double x);
IK_API float ik_log2_f32(float x);
IK_API double ik_log2_f64(double x);
IK_API float ik_log10_f32(float x);
IK_API double ik_log10_f64(double x);
IK_API float ik_log1p_f32(float x);
IK_API double ik_log1p_f64(double x);

/* Powers and roots. */
IK_API float ik_pow_f32(float x, float y);
IK_API double ik_pow_f64(double x, double y);
IK_API float ik_cbrt_f32(float x);
IK_API double ik_cbrt_f64(double x);
IK_API float ik_hypot_f32(float x, float y);
IK_API double ik_hypot_f64(double x, double y);

/* Angles are in radians. */
IK_API float ik_sin_f32(float x);
IK_API double ik_sin_f64(double x);
IK_API float ik_cos_f32(float x);
IK_API double ik_cos_f64(double x);
IK_API float ik_tan_f32(float x);
IK_API double ik_tan_f64(double x);
IK_API float ik_asin_f32(float x);
IK_API double ik_asin_f64(double x);
IK_API float ik_acos_f32(float x);
IK_API double ik_acos_f64(double x);
IK_API float ik_atan_f32(float x);
IK_API double ik_atan_f64(double x);
IK_API float ik_atan2_f32(float y, float x);
IK_API double ik_atan2_f64(double y, double x);

/* Hyperbolic functions. */
IK_API float ik_sinh_f32(float x);
IK_API double ik_sinh_f64(double x);
IK_API float ik_cosh_f32(float x);
IK_API double ik_cosh_f64(double x);
IK_API float ik_tanh_f32(float x);
IK_API double ik_tanh_f64(double x);
IK_API float ik_asinh_f32(float x);
IK_API double ik_asinh_f64(double x);
IK_API float ik_acosh_f32(float x);
IK_API double ik_acosh_f64(double x);
IK_API float ik_atanh_f32(float x);
IK_API double ik_atanh_f64(double x);

/* Exact, or rounded once. */
IK_API float ik_round_f32(float x);
IK_API double ik_round_f64(double x);
IK_API float ik_logb_f32(float x);
IK_API double ik_logb_f64(double x);
IK_API float ik_ldexp_f32(float x, int n);
IK_API double ik_ldexp_f64(double x, int n);
IK_API float ik_fdim_f32(float x, float y);
IK_API double ik_fdim_f64(double x, double y);
IK_API float ik_nextafter_f32(float x, float y);
IK_API double ik_nextafter_f64(double x, double y);
IK_API float ik_fmod_f32(float x, float y);
IK_API double ik_fmod_f64(double x, double y);
IK_API float ik_remainder_f32(float x, float y);
IK_API double ik_remainder_f64(double x, double y);
IK_API float ik_fma_f32(float a, float b, float c);
IK_API double ik_fma_f64(double a, double b, double c);
IK_API int ik_ilogb_f32(float x);
IK_API int ik_ilogb_f64(double x);
/* The pointers may be null. */
IK_API float ik_frexp_f32(float x, int* exponent);
IK_API double ik_frexp_f64(double x, int* exponent);
IK_API float ik_modf_f32(float x, float* whole);
IK_API double ik_modf_f64(double x, double* whole);
IK_API float ik_remquo_f32(float x, float y, int* quotient);
IK_API double ik_remquo_f64(double x, double y, int* quotient);

/* Special functions. */
IK_API float ik_erf_f32(float x);
IK_API double ik_erf_f64(double x);
IK_API float ik_erfc_f32(float x);
IK_API double ik_erfc_f64(double x);
IK_API float ik_erfinv_f32(float x);
IK_API double ik_erfinv_f64(double x);
IK_API float ik_erfcinv_f32(float x);
IK_API double ik_erfcinv_f64(double x);
IK_API float ik_lgamma_f32(float x);
IK_API double ik_lgamma_f64(double x);
IK_API float ik_tgamma_f32(float x);
IK_API double ik_tgamma_f64(double x);
IK_API float ik_digamma_f32(float x);
IK_API double ik_digamma_f64(double x);

/* The standard normal distribution. */
IK_API float ik_normal_pdf_f32(float x);
IK_API double ik_normal_pdf_f64(double x);
IK_API float ik_normal_log_pdf_f32(float x);
IK_API double ik_normal_log_pdf_f64(double x);
IK_API float ik_normal_cdf_f32(float x);
IK_API double ik_normal_cdf_f64(double x);
IK_API float ik_normal_log_cdf_f32(float x);
IK_API double ik_normal_log_cdf_f64(double x);
IK_API float ik_normal_quantile_f32(float p);
IK_API double ik_normal_quantile_f64(double p);

#ifdef __cplusplus
}
#endif
#endif
