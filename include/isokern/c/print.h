/* Printing and failing from inside a kernel. docs/printing.md gives the conversions. */
#ifndef ISOKERN_C_PRINT_H
#define ISOKERN_C_PRINT_H

#include "isokern/c/build.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A string if `type` is IK_VOID. Otherwise `number` is an ik_value while building, and bits on the host. */
typedef struct ik_print_argument {
  ik_type type;
  uint64_t number;
  const char* string;
} ik_print_argument;

/* Whether this thread has a module in progress. */
IK_API int ik_build_in_progress(void);
IK_API ik_status ik_build_print(const char* pattern, const ik_print_argument* arguments, size_t count);
/* Ends the work item that reaches it, and makes the launch fail with IK_ERROR_KERNEL and this message. */
IK_API ik_status ik_build_trap(const char* message);
/* The same, with a status that is IK_ERROR_INDEX, _DIVISION, _OVERFLOW or _KERNEL. The pattern follows the
 * name of the kernel in the error, and gets the numbers of the lowest item that failed. Other items may end
 * early too. */
IK_API ik_status ik_build_fault(ik_status status, const char* pattern, const ik_print_argument* arguments,
                                size_t count);

/* Prints from the host, as a kernel would. `position` is for errors, and may be null. */
IK_API ik_status ik_print(const char* pattern, const ik_print_argument* arguments, size_t count,
                          const ik_position* position);
/* Null restores standard output. The sink gets all of a launch's text in one call, on the launching thread,
 * and is never called twice at once. It must not print through Isokern. */
IK_API void ik_set_print_sink(ik_sink sink, void* context);

#ifdef __cplusplus
}
#endif
#endif
