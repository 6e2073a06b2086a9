/* The kernels' own math, for the host: the same algorithms, so the same bits, whatever the caller's compiler
 * flags or float mode. docs/math.md has the error bounds. */
#ifndef ISOKERN_C_MATH_H
#define ISOKERN_C_MATH_H

#include "isokern/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

IK_API float ik_fma_f32(float a, float b, float c);
IK_API float ik_exp_f32(float x);
IK_API float ik_log_f32(float x);
IK_API float ik_sin_f32(float x);
IK_API float ik_cos_f32(float x);
IK_API float ik_pow_f32(float x, float y);
IK_API float ik_erf_f32(float x);

IK_API double ik_fma_f64(double a, double b, double c);
IK_API double ik_exp_f64(double x);
IK_API double ik_log_f64(double x);
IK_API double ik_sin_f64(double x);
IK_API double ik_cos_f64(double x);
IK_API double ik_pow_f64(double x, double y);
IK_API double ik_erf_f64(double x);

#ifdef __cplusplus
}
#endif
#endif
