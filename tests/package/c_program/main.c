/* Builds y[i] = scale * x[i] through the C ABI, and launches it on the default device. */
#include <isokern/c/runtime.h>
#include <stdio.h>
#include <stdlib.h>

static void check(ik_status status) {
  if (status == IK_OK) return;
  fprintf(stderr, "%s\n", ik_last_error());
  exit(1);
}

static ik_value element(ik_value array, ik_value index) {
  const ik_value operands[] = {array, index};
  const uint64_t stride = sizeof(float);
  ik_value pointer = 0;
  check(ik_build_operation("offset", IK_PTR_GLOBAL, operands, 2, &stride, 1, &pointer));
  return pointer;
}

static ik_module* build(void) {
  const ik_parameter number = {IK_F32, IK_VOID, sizeof(float), sizeof(float)};
  const ik_parameter array = {IK_PTR_GLOBAL, IK_F32, sizeof(float), sizeof(float)};
  const uint64_t axis = 0, alignment = sizeof(float);
  ik_value factors[2], stored[2], x, y, i, source;
  ik_module* module = NULL;

  check(ik_build_begin_module());
  check(ik_build_begin_kernel("scale", IK_FLOAT_EXACT));
  check(ik_build_parameter(&number, &factors[0]));
  check(ik_build_parameter(&array, &x));
  check(ik_build_parameter(&array, &y));
  check(ik_build_operation("index", IK_I64, NULL, 0, &axis, 1, &i));
  source = element(x, i);
  check(ik_build_operation("load", IK_F32, &source, 1, &alignment, 1, &factors[1]));
  stored[0] = element(y, i);
  check(ik_build_operation("mul", IK_F32, factors, 2, NULL, 0, &stored[1]));
  check(ik_build_operation("store", IK_VOID, stored, 2, &alignment, 1, NULL));
  check(ik_build_end_function(NULL, 0));
  check(ik_build_end_module(&module));
  return module;
}

int main(void) {
  const float scale = 2.5f;
  float input[] = {1, -2, 3};
  const ik_grid grid = {.rank = 1, .size = {3, 1, 1}};
  ik_argument arguments[] = {{NULL, &scale, sizeof scale}, {NULL, NULL, 0}, {NULL, NULL, 0}};
  ik_module* module = build();
  ik_kernel* kernel = NULL;
  ik_guard* guard = NULL;
  void* output = NULL;

  check(ik_kernel_create(module, "scale", &kernel));
  ik_module_release(module);
  check(ik_array_wrap(input, sizeof input, &arguments[1].array));
  check(ik_array_create(sizeof input, &arguments[2].array));
  check(ik_launch(kernel, NULL, &grid, arguments, 3, NULL));

  check(ik_array_acquire(arguments[2].array, IK_HOST_READ, &output, &guard));
  for (int i = 0; i < 3; ++i) printf("%g\n", ((const float*)output)[i]);
  ik_guard_release(guard);
  ik_array_release(arguments[1].array);
  ik_array_release(arguments[2].array);
  ik_kernel_release(kernel);
  return 0;
}
