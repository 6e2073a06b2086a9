/* A back end with one device, which runs nothing. Macros break it in various ways. */
#include <isokern/c/plugin.h>

#ifndef NAME
#define NAME "toy"
#endif
#ifndef VERSION
#define VERSION IK_PLUGIN_VERSION
#endif
#ifndef SIZE
#define SIZE (offsetof(ik_backend, show) + sizeof(void*)) /* the shortest that there may be */
#endif
#ifndef LAUNCH
#define LAUNCH launch
#endif

static const ik_services* services;

static void attach(const ik_services* given) { services = given; }

static ik_status count_devices(uint32_t* count) {
  *count = 1;
  return IK_OK;
}

static ik_status open_device(uint32_t ordinal, ik_device_info* info, void** device) {
  info->description = "a toy device";
  info->usable = 1;
  *device = NULL;
  return IK_OK;
}

static ik_status load_kernel(void* device, const char* module, size_t size, const char* name, void** kernel) {
  return services->fail(IK_ERROR_DEVICE, "a toy runs nothing");
}

static void unload_kernel(void* kernel) {}
static ik_status launch(void* kernel, const ik_backend_launch* request) { return IK_OK; }

static ik_status show(const char* module, size_t size, const char* name, ik_sink sink, void* context) {
  sink(context, module, size);
  return IK_OK;
}

const ik_backend* ik_plugin(void) {
  static const ik_backend table = {.version = VERSION,
                                   .size = SIZE,
                                   .name = NAME,
                                   .attach = attach,
                                   .count_devices = count_devices,
                                   .open_device = open_device,
                                   .load_kernel = load_kernel,
                                   .unload_kernel = unload_kernel,
                                   .launch = LAUNCH,
                                   .show = show};
  return &table;
}
