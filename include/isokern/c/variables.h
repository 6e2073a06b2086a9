/* Variables that belong to a module, and that all its kernels share. */
#ifndef ISOKERN_C_VARIABLES_H
#define ISOKERN_C_VARIABLES_H

#include "isokern/c/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An array of `length` elements, each as in an ik_parameter. */
typedef struct ik_module_variable {
  const char* name;
  ik_type element;
  uint32_t element_size;
  uint32_t alignment;
  int32_t is_constant; /* only the host may write it */
  uint64_t length;
  const void* initial; /* all its bytes, or null for zeros */
} ik_module_variable;

/* Gives an IK_PTR_GLOBAL to it. All that use its name must agree, though some may leave out `initial`. */
IK_API ik_status ik_build_module_variable(const ik_module_variable* variable, ik_value* result);

/* Null when `index` is past the last variable. */
IK_API const char* ik_module_variable_name(const ik_module* module, size_t index);

/* Gives a new handle to the array that the kernels made from this very `module` use. Release it as usual. */
IK_API ik_status ik_module_find_variable(const ik_module* module, const char* name,
                                         ik_module_variable* description, ik_array** array);

#ifdef __cplusplus
}
#endif
#endif
