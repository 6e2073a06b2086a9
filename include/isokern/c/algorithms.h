/* Parallel algorithms over expressions. Each runs on the default device, and gives the same bits on every
 * one. A result is a new array that the caller releases, with the input's layout unless it says otherwise.
 * Each `position` is for errors, and may be null. docs/algorithms.md has the rules. */
#ifndef ISOKERN_C_ALGORITHMS_H
#define ISOKERN_C_ALGORITHMS_H

#include "isokern/c/expression.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Combines two elements. Set one member. */
typedef struct ik_operator {
  const char* operation;     /* such as "add" or "max", applied to each field */
  const ik_module* function; /* as for ik_expression_map: from two elements' fields to one's */
} ik_operator;

/* In place of an axis: all the elements. A result has the input's shape without the axis. */
#define IK_ALL_AXES (-1)

/* The operator must be associative and commutative. `initial` is one element, which is used once for each
 * result. If it is null, there must be something to reduce. */
IK_API ik_status ik_reduce(const ik_expression* input, int axis, const ik_operator* combine,
                           const void* initial, const ik_position* position, ik_array** result);

typedef enum ik_summary {
  IK_SUM = 0, /* plain integers give IK_I64, or IK_U64 if they are unsigned and not IK_BOOL */
  IK_MINIMUM = 1,
  IK_MAXIMUM = 2,
  IK_ARGMIN = 3, /* gives IK_I64 */
  IK_ARGMAX = 4,
  IK_MEAN = 5,    /* plain integers give IK_F64 */
  IK_VARIANCE = 6 /* likewise; it divides by one less than the count */
} ik_summary;

IK_API ik_status ik_summarise(const ik_expression* input, int axis, ik_summary summary,
                              const ik_position* position, ik_array** result);

/* In memory order, with an associative operator. It is inclusive if `initial` is null, and else exclusive. */
IK_API ik_status ik_scan(const ik_expression* input, const ik_operator* combine, const void* initial,
                         const ik_position* position, ik_array** result);

/* Stable. Without `less`, the keys are plain numbers, and NaNs come last. With it, `descending` must be 0,
 * and the function takes two keys' fields and returns an IK_BOOL. `values` and `sorted_values` may both be
 * null. */
IK_API ik_status ik_sort(const ik_expression* keys, const ik_expression* values, const ik_module* less,
                         int descending, const ik_position* position, ik_array** sorted_keys,
                         ik_array** sorted_values);

/* The values for which `keep` is not zero, in order. */
IK_API ik_status ik_compact(const ik_expression* values, const ik_expression* keep,
                            const ik_position* position, ik_array** result, uint64_t* length);

/* target[indices] = values. Of equal indices the last wins. A bad index changes nothing. */
IK_API ik_status ik_scatter(ik_array* target, const ik_expression* indices, const ik_expression* values,
                            const ik_position* position);

/* IK_I64 counts of the numbers in each of `bins` equal parts of [low, high). */
IK_API ik_status ik_histogram(const ik_expression* input, uint64_t bins, double low, double high,
                              const ik_position* position, ik_array** counts);

/* The distinct keys, which are plain numbers, in ascending order, and each one's values combined in order. */
IK_API ik_status ik_reduce_by_key(const ik_expression* keys, const ik_expression* values,
                                  const ik_operator* combine, const ik_position* position,
                                  ik_array** distinct_keys, ik_array** totals, uint64_t* length);

/* Each factor is a matrix or a vector, of one type of 32 or 64 bits. */
IK_API ik_status ik_matmul(const ik_expression* a, const ik_expression* b, const ik_position* position,
                           ik_array** product);

/* Along the last axis, whose extent is a power of two. An element is two IK_F32 or two IK_F64, the real part
 * first. The inverse divides by the length. */
IK_API ik_status ik_fft(const ik_expression* input, int inverse, const ik_position* position,
                        ik_array** result);

#ifdef __cplusplus
}
#endif
#endif
