/* The functions of the CUDA runtime API. docs/cuda-reference.md gives their limits. */
#ifndef __CUDA_RUNTIME_API_H__ /* programs test for this name */
#define __CUDA_RUNTIME_API_H__

#include "driver_types.h"
#include "vector_types.h"

#define CUDART_VERSION 12020
#ifndef CUDARTAPI
#define CUDARTAPI
#endif

/* Each symbol is "isokern_" and the function's name, so that NVIDIA's runtime can share the process. */
#define ISOKERN_CUDA_QUOTE(text) #text
#define ISOKERN_CUDA_SYMBOL(prefix, name) __asm__(ISOKERN_CUDA_QUOTE(prefix) "isokern_" #name)
#define ISOKERN_CUDA_FUNCTION(name, ...) name(__VA_ARGS__) ISOKERN_CUDA_SYMBOL(__USER_LABEL_PREFIX__, name)
#define ISOKERN_CUDA_CALL(name, ...) cudaError_t ISOKERN_CUDA_FUNCTION(name, __VA_ARGS__)

#ifdef __cplusplus
#define ISOKERN_OR(value) = value
extern "C" {
#else
#define ISOKERN_OR(value)
#endif
#ifndef _WIN32
#pragma GCC visibility push(default)
#endif

/* clang-format off */
ISOKERN_CUDA_CALL(cudaGetLastError, void);
ISOKERN_CUDA_CALL(cudaPeekAtLastError, void);
const char* ISOKERN_CUDA_FUNCTION(cudaGetErrorName, cudaError_t error);
/* For the error that this thread met last, the text goes on to give the cause. */
const char* ISOKERN_CUDA_FUNCTION(cudaGetErrorString, cudaError_t error);

ISOKERN_CUDA_CALL(cudaDriverGetVersion, int* version);
ISOKERN_CUDA_CALL(cudaRuntimeGetVersion, int* version);
ISOKERN_CUDA_CALL(cudaGetDeviceCount, int* count);
ISOKERN_CUDA_CALL(cudaGetDevice, int* device);
ISOKERN_CUDA_CALL(cudaSetDevice, int device);
ISOKERN_CUDA_CALL(cudaGetDeviceProperties, struct cudaDeviceProp* properties, int device);
ISOKERN_CUDA_CALL(cudaDeviceGetAttribute, int* value, enum cudaDeviceAttr attribute, int device);
ISOKERN_CUDA_CALL(cudaDeviceSynchronize, void);
ISOKERN_CUDA_CALL(cudaDeviceReset, void);
ISOKERN_CUDA_CALL(cudaThreadSynchronize, void);
ISOKERN_CUDA_CALL(cudaThreadExit, void);
ISOKERN_CUDA_CALL(cudaSetDeviceFlags, unsigned flags);
ISOKERN_CUDA_CALL(cudaGetDeviceFlags, unsigned* flags);
ISOKERN_CUDA_CALL(cudaDeviceSetLimit, enum cudaLimit limit, size_t value);
ISOKERN_CUDA_CALL(cudaDeviceGetLimit, size_t* value, enum cudaLimit limit);
ISOKERN_CUDA_CALL(cudaDeviceSetCacheConfig, enum cudaFuncCache preference);
ISOKERN_CUDA_CALL(cudaDeviceGetCacheConfig, enum cudaFuncCache* preference);
ISOKERN_CUDA_CALL(cudaDeviceSetSharedMemConfig, enum cudaSharedMemConfig banks);
ISOKERN_CUDA_CALL(cudaDeviceGetSharedMemConfig, enum cudaSharedMemConfig* banks);
ISOKERN_CUDA_CALL(cudaDeviceCanAccessPeer, int* can, int device, int peer);
ISOKERN_CUDA_CALL(cudaDeviceEnablePeerAccess, int peer, unsigned flags);
ISOKERN_CUDA_CALL(cudaDeviceDisablePeerAccess, int peer);

ISOKERN_CUDA_CALL(cudaMalloc, void** pointer, size_t size);
ISOKERN_CUDA_CALL(cudaMallocPitch, void** pointer, size_t* pitch, size_t width, size_t height);
ISOKERN_CUDA_CALL(cudaMalloc3D, struct cudaPitchedPtr* pointer, struct cudaExtent extent);
ISOKERN_CUDA_CALL(cudaMallocManaged, void** pointer, size_t size, unsigned flags ISOKERN_OR(cudaMemAttachGlobal));
ISOKERN_CUDA_CALL(cudaMallocAsync, void** pointer, size_t size, cudaStream_t stream);
ISOKERN_CUDA_CALL(cudaMallocHost, void** pointer, size_t size);
ISOKERN_CUDA_CALL(cudaHostAlloc, void** pointer, size_t size, unsigned flags);
ISOKERN_CUDA_CALL(cudaFree, void* pointer);
ISOKERN_CUDA_CALL(cudaFreeAsync, void* pointer, cudaStream_t stream);
ISOKERN_CUDA_CALL(cudaFreeHost, void* pointer);
ISOKERN_CUDA_CALL(cudaHostRegister, void* pointer, size_t size, unsigned flags);
ISOKERN_CUDA_CALL(cudaHostUnregister, void* pointer);
ISOKERN_CUDA_CALL(cudaHostGetDevicePointer, void** on_device, void* on_host, unsigned flags);
ISOKERN_CUDA_CALL(cudaHostGetFlags, unsigned* flags, void* pointer);
ISOKERN_CUDA_CALL(cudaPointerGetAttributes, struct cudaPointerAttributes* attributes, const void* pointer);
ISOKERN_CUDA_CALL(cudaMemGetInfo, size_t* available, size_t* total);
ISOKERN_CUDA_CALL(cudaMemPrefetchAsync, const void* pointer, size_t size, int device,
                  cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemAdvise, const void* pointer, size_t size, enum cudaMemoryAdvise advice, int device);
ISOKERN_CUDA_CALL(cudaStreamAttachMemAsync, cudaStream_t stream, void* pointer, size_t size ISOKERN_OR(0),
                  unsigned flags ISOKERN_OR(cudaMemAttachSingle));
ISOKERN_CUDA_CALL(cudaDeviceGetDefaultMemPool, cudaMemPool_t* pool, int device);
ISOKERN_CUDA_CALL(cudaMemPoolSetAttribute, cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void* value);

ISOKERN_CUDA_CALL(cudaMemcpy, void* to, const void* from, size_t size, enum cudaMemcpyKind kind);
ISOKERN_CUDA_CALL(cudaMemcpyAsync, void* to, const void* from, size_t size, enum cudaMemcpyKind kind,
                  cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemcpyPeer, void* to, int to_device, const void* from, int from_device, size_t size);
ISOKERN_CUDA_CALL(cudaMemcpyPeerAsync, void* to, int to_device, const void* from, int from_device, size_t size,
                  cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemcpy2D, void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                  size_t height, enum cudaMemcpyKind kind);
ISOKERN_CUDA_CALL(cudaMemcpy2DAsync, void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                  size_t height, enum cudaMemcpyKind kind, cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemcpy3D, const struct cudaMemcpy3DParms* parameters);
ISOKERN_CUDA_CALL(cudaMemcpy3DAsync, const struct cudaMemcpy3DParms* parameters, cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemset, void* pointer, int value, size_t size);
ISOKERN_CUDA_CALL(cudaMemsetAsync, void* pointer, int value, size_t size, cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemset2D, void* pointer, size_t pitch, int value, size_t width, size_t height);
ISOKERN_CUDA_CALL(cudaMemset2DAsync, void* pointer, size_t pitch, int value, size_t width, size_t height,
                  cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemset3D, struct cudaPitchedPtr pointer, int value, struct cudaExtent extent);
ISOKERN_CUDA_CALL(cudaMemset3DAsync, struct cudaPitchedPtr pointer, int value, struct cudaExtent extent,
                  cudaStream_t stream ISOKERN_OR(nullptr));

ISOKERN_CUDA_CALL(cudaGetSymbolAddress, void** pointer, const void* symbol);
ISOKERN_CUDA_CALL(cudaGetSymbolSize, size_t* size, const void* symbol);
ISOKERN_CUDA_CALL(cudaMemcpyToSymbol, const void* symbol, const void* from, size_t size,
                  size_t offset ISOKERN_OR(0), enum cudaMemcpyKind kind ISOKERN_OR(cudaMemcpyHostToDevice));
ISOKERN_CUDA_CALL(cudaMemcpyFromSymbol, void* to, const void* symbol, size_t size, size_t offset ISOKERN_OR(0),
                  enum cudaMemcpyKind kind ISOKERN_OR(cudaMemcpyDeviceToHost));
ISOKERN_CUDA_CALL(cudaMemcpyToSymbolAsync, const void* symbol, const void* from, size_t size, size_t offset,
                  enum cudaMemcpyKind kind, cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaMemcpyFromSymbolAsync, void* to, const void* symbol, size_t size, size_t offset,
                  enum cudaMemcpyKind kind, cudaStream_t stream ISOKERN_OR(nullptr));

ISOKERN_CUDA_CALL(cudaStreamCreate, cudaStream_t* stream);
ISOKERN_CUDA_CALL(cudaStreamCreateWithFlags, cudaStream_t* stream, unsigned flags);
ISOKERN_CUDA_CALL(cudaStreamCreateWithPriority, cudaStream_t* stream, unsigned flags, int priority);
ISOKERN_CUDA_CALL(cudaDeviceGetStreamPriorityRange, int* least, int* greatest);
ISOKERN_CUDA_CALL(cudaStreamGetFlags, cudaStream_t stream, unsigned* flags);
ISOKERN_CUDA_CALL(cudaStreamGetPriority, cudaStream_t stream, int* priority);
ISOKERN_CUDA_CALL(cudaStreamDestroy, cudaStream_t stream);
ISOKERN_CUDA_CALL(cudaStreamSynchronize, cudaStream_t stream);
ISOKERN_CUDA_CALL(cudaStreamQuery, cudaStream_t stream);
ISOKERN_CUDA_CALL(cudaStreamWaitEvent, cudaStream_t stream, cudaEvent_t event, unsigned flags ISOKERN_OR(0));
ISOKERN_CUDA_CALL(cudaStreamAddCallback, cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                  unsigned flags);
ISOKERN_CUDA_CALL(cudaLaunchHostFunc, cudaStream_t stream, cudaHostFn_t function, void* data);

ISOKERN_CUDA_CALL(cudaEventCreate, cudaEvent_t* event);
ISOKERN_CUDA_CALL(cudaEventCreateWithFlags, cudaEvent_t* event, unsigned flags);
ISOKERN_CUDA_CALL(cudaEventDestroy, cudaEvent_t event);
ISOKERN_CUDA_CALL(cudaEventRecord, cudaEvent_t event, cudaStream_t stream ISOKERN_OR(nullptr));
ISOKERN_CUDA_CALL(cudaEventSynchronize, cudaEvent_t event);
ISOKERN_CUDA_CALL(cudaEventQuery, cudaEvent_t event);
ISOKERN_CUDA_CALL(cudaEventElapsedTime, float* milliseconds, cudaEvent_t start, cudaEvent_t end);

ISOKERN_CUDA_CALL(cudaLaunchKernel, const void* kernel, dim3 grid, dim3 block, void** arguments,
                  size_t shared_bytes, cudaStream_t stream);
ISOKERN_CUDA_CALL(cudaFuncGetAttributes, struct cudaFuncAttributes* attributes, const void* kernel);
ISOKERN_CUDA_CALL(cudaFuncSetAttribute, const void* kernel, enum cudaFuncAttribute attribute, int value);
ISOKERN_CUDA_CALL(cudaFuncSetCacheConfig, const void* kernel, enum cudaFuncCache preference);
ISOKERN_CUDA_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int* blocks, const void* kernel, int block_size,
                  size_t shared_bytes);
ISOKERN_CUDA_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int* blocks, const void* kernel,
                  int block_size, size_t shared_bytes, unsigned flags);

/* What Clang makes of <<<>>>. */
unsigned ISOKERN_CUDA_FUNCTION(__cudaPushCallConfiguration, dim3 grid, dim3 block,
                               size_t shared_bytes ISOKERN_OR(0), cudaStream_t stream ISOKERN_OR(nullptr));
/* clang-format on */

#ifndef _WIN32
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#undef ISOKERN_OR

static inline struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  const struct cudaExtent made = {width, height, depth};
  return made;
}

static inline struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  const struct cudaPos made = {x, y, z};
  return made;
}

static inline struct cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width,
                                                        size_t height) {
  const struct cudaPitchedPtr made = {pointer, pitch, width, height};
  return made;
}

#endif
