/* Makes IR. Front ends build through these calls; docs/ir.md lists the operations.
 *
 * Each thread has a stack of modules in progress, and every ik_build_ call acts on the top one. The first
 * failure spoils that module: ik_build_end_module reports it again, so a half-built kernel can never run. */
#ifndef ISOKERN_C_BUILD_H
#define ISOKERN_C_BUILD_H

#include "isokern/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ik_type {
  IK_VOID = 0,
  IK_BOOL = 1,
  IK_I8 = 2,
  IK_U8 = 3,
  IK_I16 = 4,
  IK_U16 = 5,
  IK_I32 = 6,
  IK_U32 = 7,
  IK_I64 = 8,
  IK_U64 = 9,
  IK_F32 = 10,
  IK_F64 = 11,
  IK_PTR = 12, /* its address space is not yet known */
  IK_PTR_GLOBAL = 13,
  IK_PTR_SHARED = 14,
  IK_PTR_PRIVATE = 15,
  IK_PTR_CONSTANT = 16,
  IK_PTR_PARAMETER = 17 /* into the block of by-value arguments */
} ik_type;

typedef enum ik_float_mode {
  IK_FLOAT_EXACT = 0, /* computes what is written */
  IK_FLOAT_FUSED = 1, /* a * b + c becomes fma, in the same way on every device */
  IK_FLOAT_FAST = 2   /* fused, and may use the hardware's approximations */
} ik_float_mode;

/* The immediates of `shuffle`, and of `fence` and the atomic operations. */
enum { IK_SHUFFLE_FROM_LANE = 0, IK_SHUFFLE_UP = 1, IK_SHUFFLE_DOWN = 2, IK_SHUFFLE_XOR = 3 };
enum { IK_RELAXED = 0, IK_ACQUIRE = 1, IK_RELEASE = 2, IK_ACQUIRE_RELEASE = 3, IK_SEQUENTIAL = 4 };
enum { IK_SCOPE_GROUP = 0, IK_SCOPE_DEVICE = 1, IK_SCOPE_SYSTEM = 2 };

/* A number needs only `type`. An array is IK_PTR_GLOBAL, with the size and alignment of one element and, if
 * that is a number, its type. A struct passed by value is IK_PTR_PARAMETER, with its size and alignment. */
typedef struct ik_parameter {
  ik_type type;
  ik_type element;
  uint32_t size;
  uint32_t alignment;
} ik_parameter;

typedef struct ik_module ik_module;

/* Handles name their function, so one used in another function, or out of its scope, is an error. */
typedef uint64_t ik_value;
typedef uint64_t ik_variable;
typedef uint64_t ik_label;

IK_API ik_status ik_build_begin_module(void);
/* Both take the module off the stack, whatever the outcome. */
IK_API ik_status ik_build_end_module(ik_module** module);
IK_API void ik_build_abandon_module(void);

IK_API ik_status ik_build_begin_kernel(const char* name, ik_float_mode mode);
/* A function takes the float mode of the kernel that calls it. */
IK_API ik_status ik_build_begin_function(const char* name, const ik_type* results, size_t result_count);
IK_API ik_status ik_build_end_function(const ik_value* results, size_t result_count);
IK_API ik_status ik_build_parameter(const ik_parameter* parameter, ik_value* result);
/* Makes it an error to launch the kernel over a grid of any other rank. */
IK_API ik_status ik_build_grid_rank(uint32_t rank);

/* Adds a line of text fields to the module, for tools such as `isokern bind`. It changes no kernel. */
IK_API ik_status ik_build_note(const char* const* fields, size_t field_count);
/* Makes it an error to load the module unless the host's C types have this layout: "lp64" or "llp64". */
IK_API ik_status ik_build_host_layout(const char* layout);

/* Sets the position of the instructions and errors that follow. */
IK_API void ik_build_position(const ik_position* position);
/* Spoils the module with a front end's own error, and returns IK_ERROR_KERNEL. */
IK_API ik_status ik_build_fail(const char* message);

/* Adds an operation by its name in the text form. `type` is its result's; `result` may be null for IK_VOID.
 */
IK_API ik_status ik_build_operation(const char* name, ik_type type, const ik_value* operands,
                                    size_t operand_count, const uint64_t* immediates, size_t immediate_count,
                                    ik_value* result);
/* Copies bytes into the module, and gives an IK_PTR_CONSTANT to them. */
IK_API ik_status ik_build_constant_data(const void* bytes, size_t size, uint32_t alignment, ik_value* result);
/* The function may be defined later in the module. Recursion is refused. */
IK_API ik_status ik_build_call(const char* function, const ik_value* arguments, size_t argument_count,
                               const ik_type* result_types, ik_value* results, size_t result_count);

/* Variables carry values out of branches and round loops. They become SSA values when the function ends. */
IK_API ik_status ik_build_variable(ik_value initial, ik_variable* variable);
IK_API ik_status ik_build_read(ik_variable variable, ik_value* result);
IK_API ik_status ik_build_write(ik_variable variable, ik_value value);

/* Each opens a scope, which ik_build_end closes. A loop repeats until it is left. */
IK_API ik_status ik_build_if(ik_value condition, ik_label* label);
IK_API ik_status ik_build_loop(ik_label* label);
IK_API ik_status ik_build_block(ik_label* label);
/* Opens the other arm of an `if` that has been ended. End it with the label that this gives. */
IK_API ik_status ik_build_else(ik_label ended_if, ik_label* label);
IK_API ik_status ik_build_end(ik_label label);

/* A jump may go to any open label. Nothing but ik_build_end may follow it. */
IK_API ik_status ik_build_break(ik_label label);
IK_API ik_status ik_build_continue(ik_label loop);
IK_API ik_status ik_build_return(const ik_value* results, size_t result_count);

/* Modules are immutable, and may be used from any thread. `origin` names the text in errors. */
IK_API ik_status ik_module_parse(const char* text, size_t size, const char* origin, ik_module** module);
IK_API ik_status ik_module_load(const char* path, ik_module** module);
IK_API ik_status ik_module_save(const ik_module* module, const char* path);
IK_API ik_status ik_module_text(const ik_module* module, ik_sink sink, void* context);
/* Null when `index` is past the last kernel. */
IK_API const char* ik_module_kernel_name(const ik_module* module, size_t index);
/* Null when either index is past the last. */
IK_API const char* ik_module_note(const ik_module* module, size_t note, size_t field);
IK_API void ik_module_release(ik_module* module);

#ifdef __cplusplus
}
#endif
#endif
