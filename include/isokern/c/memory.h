/* Plain memory: buffers at stable addresses, for front ends whose programs hold pointers. Unlike an array,
 * such memory never moves, and only the order of a queue orders its uses. Every call may be made from any
 * thread. */
#ifndef ISOKERN_C_MEMORY_H
#define ISOKERN_C_MEMORY_H

#include "isokern/c/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ik_memory_kind {
  IK_MEMORY_UNKNOWN = 0,   /* any other memory of the host's */
  IK_MEMORY_DEVICE = 1,    /* the host cannot follow its address, unless the device uses the host's memory */
  IK_MEMORY_PINNED = 2,    /* the host's; kernels can use it if the device has IK_FACT_MAPS_HOST_MEMORY */
  IK_MEMORY_MANAGED = 3,   /* for both; if the device lacks that fact, each launch copies it there and back */
  IK_MEMORY_REGISTERED = 4 /* the caller's own, pinned where it is */
} ik_memory_kind;

/* Gives device, pinned or managed memory, aligned to 256 bytes, whose contents are unspecified. */
IK_API ik_status ik_memory_allocate(ik_device* device, ik_memory_kind kind, uint64_t size, void** address);
/* Fails with IK_ERROR_ARRAY_IN_USE if it overlaps plain memory. */
IK_API ik_status ik_memory_register(ik_device* device, void* address, uint64_t size);
/* Brings the array to the device, and makes its buffer there device memory. That stays the array's contents
 * for as long as neither the host nor another device uses the array. */
IK_API ik_status ik_memory_of_array(ik_device* device, ik_array* array, void** address);
/* Undoes any of those three, after the device has finished its work. */
IK_API ik_status ik_memory_release(void* address);

typedef struct ik_memory_info {
  ik_memory_kind kind;
  ik_device* device;
  void* start;
  uint64_t size;
  void* start_in_kernels; /* usually `start`; null if the device's kernels cannot use it */
} ik_memory_info;

/* Describes the memory that holds the address. For unknown memory, every member is 0. */
IK_API ik_status ik_memory_find(const void* address, ik_memory_info* info);

/* Copies between any two kinds of memory, of any devices, which must not overlap. It has finished with
 * unknown memory when it returns. */
IK_API ik_status ik_memory_copy(ik_queue* queue, void* to, const void* from, uint64_t size);
IK_API ik_status ik_memory_fill(ik_queue* queue, void* address, uint8_t byte, uint64_t size);

/* Whether all the queue's work has finished. It waits for that if the device cannot tell. */
IK_API ik_status ik_queue_query(ik_queue* queue, int32_t* done);

/* As the `size` of an ik_argument with no array, it says that `bytes` is itself the address to pass in place
 * of an array. From an address in plain memory, or just past it, the kernel must reach only that one buffer.
 */
#define IK_ARGUMENT_IS_ADDRESS SIZE_MAX

typedef enum ik_device_fact {
  IK_FACT_TOTAL_BYTES = 0,
  IK_FACT_FREE_BYTES = 1,
  IK_FACT_MAPS_HOST_MEMORY = 2,
  IK_FACT_CONCURRENT_MANAGED = 3, /* whether the host may use managed memory while kernels run */
  IK_FACT_PROCESSORS = 4,         /* threads, compute units or multiprocessors */
  IK_FACT_PROCESSOR_ITEMS = 5,    /* these three are the most that one of them holds at once */
  IK_FACT_PROCESSOR_GROUPS = 6,
  IK_FACT_PROCESSOR_SHARED_BYTES = 7,
  IK_FACT_RESERVED_SHARED_BYTES = 8, /* what the driver takes of that for each group */
  IK_FACT_CLOCK_KHZ = 9,
  IK_FACT_MEMORY_CLOCK_KHZ = 10,
  IK_FACT_MEMORY_BUS_BITS = 11,
  IK_FACT_CACHE_BYTES = 12,
  IK_FACT_COMPUTE_CAPABILITY = 13 /* NVIDIA's: 86 for 8.6 */
} ik_device_fact;

/* The value is 0 if the device does not tell. */
IK_API ik_status ik_device_query(ik_device* device, ik_device_fact fact, uint64_t* value);

/* What a kernel asks of the shared memory of its groups. */
IK_API ik_status ik_kernel_shared_memory(const ik_kernel* kernel, uint64_t* static_bytes,
                                         int32_t* uses_dynamic);

#ifdef __cplusplus
}
#endif
#endif
