/* Calls the MinGW DLL as a program from Microsoft's compiler would. It has no C library, and exits with the
 * number of the first check that fails. */
#include <isokern/c/math.h>
#include <isokern/c/runtime.h>

__declspec(dllimport) void ExitProcess(unsigned status);
int _fltused;

static const char text[] =
    "isokern module 1\n"
    "kernel \"k\" exact rank 1\n"
    "  parameter %a:f64\n"
    "  parameter %y:ptr.global f64 8 8\n"
    "  %i:i64 = index 0\n"
    "  %at:ptr.global = offset %y %i 8\n"
    "  %old:f64 = load %at 8\n"
    "  %new:f64 = mul %old %a\n"
    "  store %at %new 8\n"
    "  return\n"
    "end\n"
    "end module\n";

static void count_bytes(void* total, const char* bytes, size_t size) {
  *(size_t*)total += bytes[0] == 'i' ? size : 0;
}

static unsigned run(void) {
  static double values[] = {1, 2, 3};
  static const double factor = 2.5;
  static ik_argument arguments[] = {{NULL, &factor, sizeof factor}, {NULL, NULL, 0}};
  static const ik_grid grid = {.rank = 1, .size = {3, 1, 1}};
  ik_module* module = NULL;
  ik_kernel* kernel = NULL;
  ik_device* device = NULL;
  size_t printed = 0;

  /* The library throws and catches inside, under frames that are not its own. */
  if (ik_module_parse("?", 1, "bad", &module) != IK_ERROR_MODULE || ik_last_error()[0] != 'b') return 1;
  if (ik_module_parse(text, sizeof text - 1, "good", &module) != IK_OK) return 2;
  if (ik_module_text(module, count_bytes, &printed) != IK_OK || printed < 100) return 3;
  if (ik_device_find("interp", &device) != IK_OK || ik_device_describe(device)->group_items != 1024) return 4;
  if (ik_kernel_create(module, "k", &kernel) != IK_OK || !ik_kernel_parameter(kernel, 1)->writes) return 5;
  if (ik_array_wrap(values, sizeof values, &arguments[1].array) != IK_OK) return 6;
  if (ik_launch(kernel, device, &grid, arguments, 2, NULL) != IK_OK) return 7;
  ik_array_release(arguments[1].array);
  if (values[0] != 2.5 || values[2] != 7.5) return 8;
  return ik_fma_f32(2, 3, 4) == 10 && ik_ldexp_f64(1.5, 2) == 6 ? 0 : 9;
}

void start(void) { ExitProcess(run()); }
