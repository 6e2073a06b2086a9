/* Array expressions: a graph that is run, as one kernel, when it is stored or given to an algorithm.
 *
 * An expression is immutable, and keeps the contents that its arrays had when it was made. Any thread may use
 * one. Each `position` is for errors, and may be null. docs/expressions.md has the rules. */
#ifndef ISOKERN_C_EXPRESSION_H
#define ISOKERN_C_EXPRESSION_H

#include "isokern/c/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Slowest axis first. A rank of 0 is a single element. */
typedef struct ik_shape {
  uint32_t rank;
  uint64_t extents[3];
} ik_shape;

/* A number, or an IK_BOOL in one byte, within an element. */
typedef struct ik_field {
  ik_type type;
  uint32_t offset;
} ik_field;

/* An element. A plain number has one field. */
typedef struct ik_layout {
  uint32_t size;
  uint32_t field_count;
  const ik_field* fields;
} ik_layout;

typedef struct ik_expression ik_expression;

/* The array's size must be that of the shape. */
IK_API ik_status ik_expression_of_array(const ik_array* array, const ik_layout* layout, const ik_shape* shape,
                                        const ik_position* position, ik_expression** result);
/* One element. It is an argument of the kernel, so a new value compiles nothing. */
IK_API ik_status ik_expression_of_value(const void* bytes, const ik_layout* layout, ik_expression** result);
/* The IK_I64 numbers 0, 1, 2, ... in memory order. */
IK_API ik_status ik_expression_of_indices(const ik_shape* shape, const ik_position* position,
                                          ik_expression** result);
IK_API ik_status ik_expression_copy(const ik_expression* expression, ik_expression** result);
IK_API void ik_expression_release(ik_expression* expression);
IK_API ik_status ik_expression_shape(const ik_expression* expression, ik_shape* shape);

/* Converts plain numbers to `type`, broadcasts them, and applies an arithmetic, comparing or math operation
 * of docs/ir.md. "convert" only converts. "select" converts its first operand to IK_BOOL instead. */
IK_API ik_status ik_expression_apply(const char* operation, ik_type type,
                                     const ik_expression* const* operands, size_t operand_count,
                                     const ik_position* position, ik_expression** result);

/* Broadcasts the operands and calls the module's last function on each element. That takes the operands'
 * fields in order, and returns the fields of the results, which have these layouts. It may not use the work
 * item's place, groups or module variables. */
IK_API ik_status ik_expression_map(const ik_module* function, const ik_expression* const* operands,
                                   size_t operand_count, const ik_layout* layouts, size_t result_count,
                                   const ik_position* position, ik_expression** results);

/* source[indices], counting in memory order. This checks the indices at once, and so waits for the device. */
IK_API ik_status ik_expression_gather(const ik_expression* source, const ik_expression* indices,
                                      const ik_position* position, ik_expression** result);
IK_API ik_status ik_expression_reshape(const ik_expression* source, const ik_shape* shape,
                                       const ik_position* position, ik_expression** result);

/* Broadcasts each source to the shape and stores it in its target, in one kernel. This releases the sources,
 * whatever the outcome: an update in place needs no copy only if nothing else can want the old contents. */
IK_API ik_status ik_expression_store(ik_expression* const* sources, ik_array* const* targets, size_t count,
                                     const ik_shape* shape, const ik_position* position);

#ifdef __cplusplus
}
#endif
#endif
