/* Launches and reductions in pieces, which give the bits of the whole. docs/scaling.md has the rules.
 *
 * A grid's rows are its places along the slowest axis. Each `position` is for errors, and may be null. */
#ifndef ISOKERN_C_SCALING_H
#define ISOKERN_C_SCALING_H

#include "isokern/c/algorithms.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A kernel that runs some rows of a grid on parts of its arrays, and sees the whole grid and whole arrays.
 * Any thread may launch one. */
typedef struct ik_split_kernel ik_split_kernel;

/* Fails if the kernel writes a module variable, or has a pointer that cannot be traced to one array. */
IK_API ik_status ik_split_kernel_create(const ik_module* module, const char* name, ik_split_kernel** kernel);
IK_API void ik_split_kernel_release(ik_split_kernel* kernel);

/* [first, last) */
typedef struct ik_range {
  uint64_t first;
  uint64_t last;
} ik_range;

/* Where an array argument lies in the whole array, in bytes. The kernel may read all of the argument, and
 * write what it owns. Any other access is not made, and gives IK_ERROR_INDEX. */
typedef struct ik_window {
  uint64_t start;
  ik_range owned;
} ik_window;

/* As ik_launch, for these rows of the grid, which must be whole groups. Each argument has a window, which is
 * ignored unless it is an array. */
IK_API ik_status ik_launch_piece(ik_split_kernel* kernel, ik_device* device, const ik_grid* grid,
                                 const ik_range* rows, const ik_argument* arguments, const ik_window* windows,
                                 size_t argument_count, const ik_position* position);

/* How an array argument is divided among the pieces of a launch. */
typedef struct ik_cut {
  uint64_t rows; /* that the array has; or 0 if every piece reads all of it */
  uint64_t halo; /* the rows that a piece may read on each side of its own */
} ik_cut;

typedef struct ik_split {
  ik_device* const* devices;
  size_t device_count;
  uint64_t device_bytes; /* the most that the arguments may take of each GPU's memory; 0 for no limit */
} ik_split;

/* Runs the whole grid, in pieces that each device takes as fast as it can, and waits for them. The arrays
 * stay on the host, and pass through a GPU in pieces. Each argument has a cut, which is ignored unless it is
 * an array. `shares` may be null; else it receives the number of rows that each device ran. */
IK_API ik_status ik_launch_split(ik_split_kernel* kernel, const ik_split* split, const ik_grid* grid,
                                 const ik_argument* arguments, const ik_cut* cuts, size_t argument_count,
                                 const ik_position* position, uint64_t* shares);

/* The next `size` elements of a sequence. */
typedef struct ik_shard {
  uint64_t size;
  const ik_expression* elements; /* null if another process has them */
  ik_device* device;             /* that computes them */
} ik_shard;

/* Carries bytes between shards of different processes, in order. Each gives 0 if it succeeds. `send` must not
 * wait for the receiver, and the bytes are valid only during the call. */
typedef struct ik_transport {
  void* context;
  int (*send)(void* context, size_t from, size_t to, const void* bytes, size_t size);
  int (*receive)(void* context, size_t from, size_t to, void* bytes, size_t size);
} ik_transport;

/* What ik_reduce gives for all the shards' elements. Every process that has a shard calls it. If a device
 * fails, the messages are still exchanged, so only that process gets an error, and it must tell the others
 * that the result is wrong. `result` is one element. It is set in the process that has the last element, or
 * in all if there is none. `transport` may be null if this process has every shard. */
IK_API ik_status ik_reduce_shards(const ik_shard* shards, size_t shard_count, const ik_operator* combine,
                                  const void* initial, const ik_transport* transport,
                                  const ik_position* position, void* result);

#ifdef __cplusplus
}
#endif
#endif
