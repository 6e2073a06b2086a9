/* Devices, arrays and launches. Every call may be made from any thread. */
#ifndef ISOKERN_C_RUNTIME_H
#define ISOKERN_C_RUNTIME_H

#include "isokern/c/build.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Overrides the environment variable `name`, such as "ISOKERN_THREADS". A null value ends the override. */
IK_API ik_status ik_configure(const char* name, const char* value);
/* Passes on the override, or else the variable's value, if there is either. */
IK_API ik_status ik_setting(const char* name, ik_sink sink, void* context);

/* Devices belong to the library and last as long as the process. */
typedef struct ik_device ik_device;

/* Later versions may add members at the end. No string is null. */
typedef struct ik_device_info {
  const char* name;        /* "cuda:0", "cpu" */
  const char* backend;     /* what runs its kernels: "interp" for a "cpu" that has no libLLVM */
  const char* description; /* the hardware and its driver */
  const char* reason;      /* why it was rejected, passed over or given another back end; else empty */
  uint64_t memory_bytes;   /* 0 if it uses the host's memory */
  int32_t usable;
  int32_t is_gpu;
  int32_t same_bits;      /* whether it keeps the same-bits promise, f64 included */
  uint32_t group_items;   /* the most that a group may have */
  uint32_t shared_bytes;  /* the most that a group may use, static and dynamic together */
  int32_t native_warps;   /* whether it is a GPU whose own warps serve the warp operations */
  int32_t ordered_groups; /* whether an item may wait for a store by an earlier group, or another warp */
} ik_device_info;

/* Lists rejected devices too, in order of preference, and so starts every driver. Null past the last. */
IK_API ik_status ik_device_at(size_t index, ik_device** device);
/* Takes what ISOKERN_DEVICE takes. It fails, with the reason, unless the device is usable. */
IK_API ik_status ik_device_find(const char* name, ik_device** device);
/* Unless a device has been named, this opens the best GPU, and passes over any that fails to open. */
IK_API ik_status ik_device_default(ik_device** device);
/* What ik_device_default would try first. It opens nothing, so it suits one who may use another device. */
IK_API ik_status ik_device_preferred(ik_device** device);
IK_API const ik_device_info* ik_device_describe(const ik_device* device);
/* Waits for the work in all the device's queues. */
IK_API ik_status ik_device_synchronize(ik_device* device);

/* Work in one queue happens in order, and different queues may overlap. Uses of one array are ordered
 * whatever their queues. */
typedef struct ik_queue ik_queue;

IK_API ik_status ik_queue_create(ik_device* device, ik_queue** queue);
/* The queue of launches that name none. Releasing it does nothing. */
IK_API ik_status ik_queue_default(ik_device* device, ik_queue** queue);
/* Its work still finishes. */
IK_API void ik_queue_release(ik_queue* queue);
IK_API ik_status ik_queue_synchronize(ik_queue* queue);
/* On this thread, the queue's device becomes the default, and work that names no device goes to the queue.
 * Null ends that. Gives the previous choice. */
IK_API ik_queue* ik_queue_choose(ik_queue* queue);

/* The moment when a queue has finished all that it had been given when the event was recorded. */
typedef struct ik_event ik_event;

IK_API ik_status ik_event_record(ik_queue* queue, ik_event** event);
IK_API void ik_event_release(ik_event* event);
IK_API ik_status ik_event_wait(const ik_event* event);
IK_API ik_status ik_event_query(const ik_event* event, int32_t* done);
/* Waits for both, which must be of one device. */
IK_API ik_status ik_event_elapsed(const ik_event* start, const ik_event* end, double* seconds);
/* The queue's later work starts after the event. For another device's event, the caller waits instead. */
IK_API ik_status ik_queue_wait(ik_queue* queue, const ik_event* event);

/* An array is bytes that follow the kernels which use them. A slice is an array too. */
typedef struct ik_array ik_array;

/* The array is zero. It takes no memory until it is used. */
IK_API ik_status ik_array_create(uint64_t size, ik_array** array);
/* The same without the zeros, for an array whose every byte is written before it is read. */
IK_API ik_status ik_array_create_unspecified(uint64_t size, ik_array** array);
/* Uses the caller's memory as the host's copy. That is brought up to date by ik_array_acquire, and when the
 * array and its slices have all been released. */
IK_API ik_status ik_array_wrap(void* memory, uint64_t size, ik_array** array);
IK_API ik_status ik_array_slice(ik_array* whole, uint64_t offset, uint64_t size, ik_array** slice);
/* The copy is made where the contents are, so nothing is downloaded. */
IK_API ik_status ik_array_clone(const ik_array* array, ik_array** copy);
IK_API void ik_array_release(ik_array* array);

/* Brings the array to the queue's device, as a launch in that queue would. */
IK_API ik_status ik_array_prefetch(ik_array* array, ik_queue* queue);

typedef enum ik_host_access {
  IK_HOST_READ = 0,
  IK_HOST_WRITE = 1,    /* read and write */
  IK_HOST_OVERWRITE = 2 /* the old contents are unspecified, which can save a download */
} ik_host_access;

/* While a guard lives, a launch that conflicts with it fails. It keeps its array alive. */
typedef struct ik_guard ik_guard;
IK_API ik_status ik_array_acquire(ik_array* array, ik_host_access access, void** memory, ik_guard** guard);
IK_API void ik_guard_release(ik_guard* guard);

/* Gives the memory of freed arrays back to the system. */
IK_API ik_status ik_trim_memory(void);
/* `collect` is called when memory runs out, before one more try. It may release arrays, and nothing else. */
IK_API void ik_set_garbage_collector(void (*collect)(void));

typedef enum ik_counter {
  IK_COUNT_UPLOADS = 0,
  IK_COUNT_DOWNLOADS = 1,
  IK_COUNT_UPLOADED_BYTES = 2,
  IK_COUNT_DOWNLOADED_BYTES = 3,
  IK_COUNT_ALLOCATIONS = 4,  /* buffers that the pool could not supply */
  IK_COUNT_COMPILATIONS = 5, /* by a driver or by libLLVM */
  IK_COUNT_CACHE_HITS = 6
} ik_counter;

/* The total for the process. */
IK_API uint64_t ik_count(ik_counter counter);
/* The copies of one array and all its slices. */
IK_API uint64_t ik_array_count(const ik_array* array, ik_counter counter);

typedef struct ik_kernel ik_kernel;

/* The kernel keeps what it needs of the module. Each device compiles it at its first launch there. */
IK_API ik_status ik_kernel_create(const ik_module* module, const char* name, ik_kernel** kernel);
IK_API void ik_kernel_release(ik_kernel* kernel);

/* Later versions may add members at the end. */
typedef struct ik_parameter_info {
  ik_parameter parameter;
  int32_t reads; /* for an array: what the kernel's code does with it */
  int32_t writes;
} ik_parameter_info;

/* Null when `index` is past the last parameter. */
IK_API const ik_parameter_info* ik_kernel_parameter(const ik_kernel* kernel, size_t index);

/* The code that a back end ("cuda", "opencl", "cpu", "interp") makes of the kernel. It needs no such device.
 */
IK_API ik_status ik_kernel_show(const ik_kernel* kernel, const char* backend, ik_sink sink, void* context);
/* A line for each place in the source that keeps the kernel from its best speed. It is meant for people. */
IK_API ik_status ik_kernel_remarks(const ik_kernel* kernel, ik_sink sink, void* context);

/* size[0] varies fastest. Sizes past `rank` are ignored. */
typedef struct ik_grid {
  uint32_t rank;
  uint64_t size[3];      /* in work items */
  uint32_t group[3];     /* each divides its size; or all 0, for a kernel whose items do not cooperate */
  uint32_t shared_bytes; /* of dynamic shared memory for each group */
  ik_queue* queue;       /* of the launch's device; null for its default queue */
} ik_grid;

/* Either `array`, or `size` bytes of a number or a struct. */
typedef struct ik_argument {
  ik_array* array;
  const void* bytes;
  size_t size;
} ik_argument;

/* Runs the kernel once for each item of the grid, after all earlier launches that use its arrays. A null
 * device is the default one. `position` is for errors, and may be null. */
IK_API ik_status ik_launch(ik_kernel* kernel, ik_device* device, const ik_grid* grid,
                           const ik_argument* arguments, size_t argument_count, const ik_position* position);

#ifdef __cplusplus
}
#endif
#endif
