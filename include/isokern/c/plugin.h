/* The table that a back end fills in, and the services that it is given. Both grow only at the end, and
 * `size` says how far each goes. A failing call passes its message to ik_services.fail. */
#ifndef ISOKERN_C_PLUGIN_H
#define ISOKERN_C_PLUGIN_H

#include "isokern/c/memory.h"

#ifdef __cplusplus
extern "C" {
#endif

#define IK_PLUGIN_VERSION 1

typedef struct ik_services {
  uint32_t size;
  /* Records the message for this thread, and returns `status`. */
  ik_status (*fail)(ik_status status, const char* message);
  /* Passes on the value of an environment variable or of its override, if it has one. */
  void (*setting)(const char* name, ik_sink sink, void* context);
  /* The key must hold all that the entry depends on. A miss or a damaged entry passes nothing on. */
  void (*cache_load)(const char* key, size_t key_size, ik_sink sink, void* context);
  void (*cache_store)(const char* key, size_t key_size, const char* bytes, size_t size);
  /* Calls `run` once for each task below `count`, on the library's threads and in IEEE float mode. */
  ik_status (*parallel_for)(uint64_t count, void (*run)(void* context, uint64_t task), void* context);
  uint32_t (*thread_count)(void);
  /* Logs that a kernel was compiled. */
  void (*log_compilation)(const char* kernel);
  /* The message of the service that last failed on this thread. */
  const char* (*last_error)(void);
} ik_services;

typedef struct ik_backend_launch {
  uint64_t grid[3]; /* none is 0 */
  /* The arguments in order, each at its own alignment, with an array as its 8-byte address. The block is
   * 16-byte aligned, and padded to a multiple of that. */
  const void* parameters;
  size_t parameters_size;
  uint64_t largest_array; /* in bytes */
  int32_t disjoint;       /* no array that is written overlaps another argument */
  uint32_t group[3];      /* within the device's limits; all 0 unless the kernel uses groups */
  uint32_t shared_bytes;  /* dynamic */
  void* queue;            /* from create_queue, or null for the default one */
} ik_backend_launch;

typedef struct ik_backend {
  uint32_t version; /* IK_PLUGIN_VERSION */
  uint32_t size;
  const char* name;

  /* Called before any other member. It starts no driver. */
  void (*attach)(const ik_services* services);
  /* Starts the driver, once. The message of a failure is the reason that users see. */
  ik_status (*count_devices)(uint32_t* count);
  /* Fills in all but `name` and `backend`, with strings that last for ever. This should be cheap: take hold
   * of the hardware at its first use. */
  ik_status (*open_device)(uint32_t ordinal, ik_device_info* info, void** device);

  /* All null if kernels use the host's memory. Each is ordered with launches. Both copies have finished with
   * the host's memory when they return. Plain memory needs addresses that differ from the host's, and from
   * those of other devices. */
  ik_status (*allocate)(void* device, uint64_t size, uint64_t* address);
  ik_status (*release)(void* device, uint64_t address);
  ik_status (*zero)(void* device, uint64_t address, uint64_t size);
  ik_status (*upload)(void* device, uint64_t address, const void* source, uint64_t size);
  ik_status (*download)(void* device, void* destination, uint64_t address, uint64_t size);

  /* `module` is .ikm text. */
  ik_status (*load_kernel)(void* device, const char* module, size_t size, const char* name, void** kernel);
  /* May be called from a static destructor, and while launches are pending: it must not call the driver. */
  void (*unload_kernel)(void* kernel);
  /* Several threads may call this at once. */
  ik_status (*launch)(void* kernel, const ik_backend_launch* launch);
  /* Waits for all queues. Null if launches finish before they return. */
  ik_status (*synchronize)(void* device);
  /* The code for a large, aligned, disjoint launch. It needs no device. */
  ik_status (*show)(const char* module, size_t size, const char* name, ik_sink sink, void* context);

  /* All null if there is only one queue, as there must be if kernels use the host's memory. A null `queue` is
   * the default one. Queues and events are reused, and never destroyed. `release` waits for all queues. */
  ik_status (*create_queue)(void* device, void** queue);
  ik_status (*finish_queue)(void* device, void* queue);
  ik_status (*zero_in)(void* device, void* queue, uint64_t address, uint64_t size);
  ik_status (*upload_in)(void* device, void* queue, uint64_t address, const void* source, uint64_t size);
  ik_status (*download_in)(void* device, void* queue, void* destination, uint64_t address, uint64_t size);
  ik_status (*create_event)(void* device, int32_t timed, void** event);
  /* Recording an event again does not change the waits that queues already have for it. */
  ik_status (*record_event)(void* device, void* queue, void* event);
  ik_status (*wait_in)(void* device, void* queue, void* event);
  ik_status (*finish_event)(void* device, void* event);
  ik_status (*query_event)(void* device, void* event, int32_t* done);
  /* Both are timed, and have finished. */
  ik_status (*time_events)(void* device, void* start, void* end, double* seconds);

  /* Each of these four may be null. The first two return at once, and take any address that kernels can use.
   */
  ik_status (*copy)(void* device, void* queue, uint64_t to, uint64_t from, uint64_t size);
  ik_status (*fill)(void* device, void* queue, uint64_t address, uint8_t byte, uint64_t size);
  ik_status (*query)(void* device, ik_device_fact fact, uint64_t* value);
  ik_status (*query_queue)(void* device, void* queue, int32_t* done);

  /* All null unless kernels can use memory that the host can too. It serves all the back end's devices. */
  ik_status (*allocate_mapped)(void* device, ik_memory_kind kind, uint64_t size, void** memory);
  /* Pins the caller's memory, and gives its address in kernels. */
  ik_status (*map)(void* device, void* memory, uint64_t size, uint64_t* address);
  /* Undoes either. No work is using the memory. */
  ik_status (*release_mapped)(void* device, ik_memory_kind kind, void* memory);

  /* All null unless queues are CUDA streams and addresses are CUDA's. `synchronize` and `release` need
   * not wait for borrowed queues. */
  ik_status (*borrow_queue)(void* device, void* stream, void** queue);
  ik_status (*lend_queue)(void* device, void* queue, void** stream);
  /* Fails unless kernels can use these bytes, which another library has allocated. */
  ik_status (*check_memory)(void* device, uint64_t address, uint64_t size);
  /* Waits for other libraries' work too. */
  ik_status (*finish_all)(void* device);
} ik_backend;

/* What a plugin defines and exports. The table lasts for ever. */
#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
const ik_backend*
ik_plugin(void);

#ifdef __cplusplus
}
#endif
#endif
