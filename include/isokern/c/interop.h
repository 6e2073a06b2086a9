/* Sharing CUDA streams and memory with other libraries, with no copy. A device here is a `cuda` one, or one
 * that uses the host's memory. Streams and memory belong to the GPU's primary context, as the CUDA runtime's
 * do.
 *
 * While memory is shared, it is the array's one true copy. A use of the array anywhere else copies it afresh,
 * and a write there is copied back before it returns. */
#ifndef ISOKERN_C_INTEROP_H
#define ISOKERN_C_INTEROP_H

#include "isokern/c/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A queue whose work goes to the caller's CUstream, which must last until ik_queue_release. Null is the
 * legacy default stream. */
IK_API ik_status ik_queue_borrow(ik_device* device, void* stream, ik_queue** queue);
/* The CUstream of any queue of a `cuda` device. */
IK_API ik_status ik_queue_stream(ik_queue* queue, void** stream);

/* An array over the caller's memory on the device, or on the host if that is null. The owner's earlier and
 * later uses of it are in `queue`; if that is null, this call waits for all work on the GPU, and the array's
 * end waits for Isokern's. `give_back` may be null. It is called once the array and its slices are gone,
 * unless this call fails or the process is exiting. */
IK_API ik_status ik_array_borrow(ik_device* device, ik_queue* queue, void* memory, uint64_t size,
                                 void (*give_back)(void* context), void* context, ik_array** array);

/* Keeps an array's memory alive and in place for another library. */
typedef struct ik_loan ik_loan;

/* Brings the array to the device, or to the host if that is null. Its contents are there for later work in
 * `queue`, or at once if that is null. */
IK_API ik_status ik_array_lend(ik_array* array, ik_device* device, ik_queue* queue, void** memory,
                               ik_loan** loan);
/* The borrower's last work on the memory is in `queue`; if that is null, this waits for all work on the GPU.
 * The loan is over whatever the outcome. */
IK_API ik_status ik_loan_end(ik_loan* loan, ik_queue* queue);

#ifdef __cplusplus
}
#endif
#endif
