/* Fills arrays with random numbers. docs/random.md defines the streams. */
#ifndef ISOKERN_C_RANDOM_H
#define ISOKERN_C_RANDOM_H

#include "isokern/c/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ik_distribution_kind {
  /* `type` is a 32- or 64-bit integer: */
  IK_RANDOM_BITS = 0,
  IK_RANDOM_INTEGER = 1, /* in [low, high) */
  /* `type` is IK_F32 or IK_F64, and `parameters` are rounded to it: */
  IK_RANDOM_UNIFORM = 2,     /* low, high */
  IK_RANDOM_NORMAL = 3,      /* mean, standard deviation */
  IK_RANDOM_EXPONENTIAL = 4, /* rate */
  IK_RANDOM_GAMMA = 5,       /* shape, scale */
  IK_RANDOM_POISSON = 6      /* mean. The elements are int64_t */
} ik_distribution_kind;

typedef struct ik_distribution {
  ik_distribution_kind kind;
  ik_type type;
  double parameters[2];
  int64_t low, high; /* for IK_U64, their bits */
} ik_distribution;

/* A stream's draws, from number `first` on. */
typedef struct ik_draws {
  uint64_t seed;
  uint64_t stream;
  uint64_t first;
} ik_draws;

/* Element i becomes draw first + i. If this refuses its arguments, the array is as it was.
 * `position` is for errors, and may be null. */
IK_API ik_status ik_random_fill(ik_array* array, const ik_distribution* distribution, const ik_draws* draws,
                                const ik_position* position);

#ifdef __cplusplus
}
#endif
#endif
