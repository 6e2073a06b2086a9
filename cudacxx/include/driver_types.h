/* The types and constants of the CUDA runtime API. The numbers are CUDA's, since programs print and store
 * them. */
#ifndef __DRIVER_TYPES_H__ /* programs test for this name */
#define __DRIVER_TYPES_H__

#include <limits.h>
#include <stddef.h>

/* Name, number and meaning. Some never arise here, and are listed because programs name them. */
/* clang-format off */
#define ISOKERN_CUDA_ERRORS(X)                                                                 \
  X(cudaSuccess,                            0, "no error")                                     \
  X(cudaErrorInvalidValue,                  1, "invalid argument")                             \
  X(cudaErrorMemoryAllocation,              2, "out of memory")                                \
  X(cudaErrorInitializationError,           3, "the runtime cannot start")                     \
  X(cudaErrorCudartUnloading,               4, "the process is exiting")                       \
  X(cudaErrorInvalidConfiguration,          9, "invalid launch configuration")                 \
  X(cudaErrorInvalidPitchValue,            12, "invalid pitch")                                \
  X(cudaErrorInvalidSymbol,                13, "not a device variable")                        \
  X(cudaErrorInvalidHostPointer,           16, "invalid host pointer")                         \
  X(cudaErrorInvalidDevicePointer,         17, "invalid device pointer")                       \
  X(cudaErrorInvalidMemcpyDirection,       21, "invalid direction for a copy")                 \
  X(cudaErrorInsufficientDriver,           35, "the driver is too old")                        \
  X(cudaErrorDevicesUnavailable,           46, "the devices are busy")                         \
  X(cudaErrorMissingConfiguration,         52, "a kernel was called without <<<>>>")           \
  X(cudaErrorInvalidDeviceFunction,        98, "not a kernel")                                 \
  X(cudaErrorNoDevice,                    100, "there is no usable device")                    \
  X(cudaErrorInvalidDevice,               101, "invalid device number")                        \
  X(cudaErrorInvalidKernelImage,          200, "the embedded device code is damaged")          \
  X(cudaErrorNoKernelImageForDevice,      209, "the device cannot run this kernel")            \
  X(cudaErrorUnsupportedLimit,            215, "the limit is not supported")                   \
  X(cudaErrorPeerAccessUnsupported,       217, "the devices cannot use each other's memory")   \
  X(cudaErrorInvalidResourceHandle,       400, "invalid stream or event")                      \
  X(cudaErrorSymbolNotFound,              500, "there is no such symbol")                      \
  X(cudaErrorNotReady,                    600, "the work has not finished")                    \
  X(cudaErrorIllegalAddress,              700, "a kernel used an illegal address")             \
  X(cudaErrorLaunchOutOfResources,        701, "the launch needs more than the device has")    \
  X(cudaErrorLaunchTimeout,               702, "a kernel ran for too long")                    \
  X(cudaErrorPeerAccessAlreadyEnabled,    704, "peer access is already enabled")               \
  X(cudaErrorPeerAccessNotEnabled,        705, "peer access is not enabled")                   \
  X(cudaErrorSetOnActiveProcess,          708, "the device is already in use")                 \
  X(cudaErrorAssert,                      710, "an assertion failed in a kernel")              \
  X(cudaErrorHostMemoryAlreadyRegistered, 712, "the memory is already registered")             \
  X(cudaErrorHostMemoryNotRegistered,     713, "the memory is not registered")                 \
  X(cudaErrorIllegalInstruction,          715, "a kernel ran an illegal instruction")          \
  X(cudaErrorMisalignedAddress,           716, "a kernel used a misaligned address")           \
  X(cudaErrorLaunchFailure,               719, "the device failed")                            \
  X(cudaErrorNotPermitted,                800, "the operation is not permitted")               \
  X(cudaErrorNotSupported,                801, "the operation is not supported")               \
  X(cudaErrorUnknown,                     999, "unknown error")
/* clang-format on */

typedef enum cudaError {
#define ISOKERN_ROW(name, number, meaning) name = number,
  ISOKERN_CUDA_ERRORS(ISOKERN_ROW)
#undef ISOKERN_ROW
} cudaError_t;

typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
typedef struct CUmemPoolHandle_st* cudaMemPool_t;

#define CUDART_CB
typedef void (*cudaHostFn_t)(void* data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void* data);

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1

#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventInterprocess 4
#define cudaEventRecordDefault 0
#define cudaEventWaitDefault 0

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaHostRegisterIoMemory 4
#define cudaHostRegisterReadOnly 8

#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4

#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceScheduleMask 7
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16

#define cudaOccupancyDefault 0
#define cudaOccupancyDisableCachingOverride 1

#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};

enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
};

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};

enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold = 4 };

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout = 9
};

enum cudaLimit {
  cudaLimitStackSize,
  cudaLimitPrintfFifoSize,
  cudaLimitMallocHeapSize,
  cudaLimitDevRuntimeSyncDepth,
  cudaLimitDevRuntimePendingLaunchCount,
  cudaLimitMaxL2FetchGranularity,
  cudaLimitPersistingL2CacheSize
};

/* Name, number, and the member of cudaDeviceProp that has the same value. */
/* clang-format off */
#define ISOKERN_CUDA_ATTRIBUTES(X)                                                        \
  X(cudaDevAttrMaxThreadsPerBlock,                 1, maxThreadsPerBlock)                 \
  X(cudaDevAttrMaxBlockDimX,                       2, maxThreadsDim[0])                   \
  X(cudaDevAttrMaxBlockDimY,                       3, maxThreadsDim[1])                   \
  X(cudaDevAttrMaxBlockDimZ,                       4, maxThreadsDim[2])                   \
  X(cudaDevAttrMaxGridDimX,                        5, maxGridSize[0])                     \
  X(cudaDevAttrMaxGridDimY,                        6, maxGridSize[1])                     \
  X(cudaDevAttrMaxGridDimZ,                        7, maxGridSize[2])                     \
  X(cudaDevAttrMaxSharedMemoryPerBlock,            8, sharedMemPerBlock)                  \
  X(cudaDevAttrTotalConstantMemory,                9, totalConstMem)                      \
  X(cudaDevAttrWarpSize,                          10, warpSize)                           \
  X(cudaDevAttrMaxPitch,                          11, memPitch)                           \
  X(cudaDevAttrMaxRegistersPerBlock,              12, regsPerBlock)                       \
  X(cudaDevAttrClockRate,                         13, clockRate)                          \
  X(cudaDevAttrTextureAlignment,                  14, textureAlignment)                   \
  X(cudaDevAttrGpuOverlap,                        15, deviceOverlap)                      \
  X(cudaDevAttrMultiProcessorCount,               16, multiProcessorCount)                \
  X(cudaDevAttrKernelExecTimeout,                 17, kernelExecTimeoutEnabled)           \
  X(cudaDevAttrIntegrated,                        18, integrated)                         \
  X(cudaDevAttrCanMapHostMemory,                  19, canMapHostMemory)                   \
  X(cudaDevAttrComputeMode,                       20, computeMode)                        \
  X(cudaDevAttrConcurrentKernels,                 31, concurrentKernels)                  \
  X(cudaDevAttrEccEnabled,                        32, ECCEnabled)                         \
  X(cudaDevAttrPciBusId,                          33, pciBusID)                           \
  X(cudaDevAttrPciDeviceId,                       34, pciDeviceID)                        \
  X(cudaDevAttrTccDriver,                         35, tccDriver)                          \
  X(cudaDevAttrMemoryClockRate,                   36, memoryClockRate)                    \
  X(cudaDevAttrGlobalMemoryBusWidth,              37, memoryBusWidth)                     \
  X(cudaDevAttrL2CacheSize,                       38, l2CacheSize)                        \
  X(cudaDevAttrMaxThreadsPerMultiProcessor,       39, maxThreadsPerMultiProcessor)        \
  X(cudaDevAttrAsyncEngineCount,                  40, asyncEngineCount)                   \
  X(cudaDevAttrUnifiedAddressing,                 41, unifiedAddressing)                  \
  X(cudaDevAttrPciDomainId,                       50, pciDomainID)                        \
  X(cudaDevAttrComputeCapabilityMajor,            75, major)                              \
  X(cudaDevAttrComputeCapabilityMinor,            76, minor)                              \
  X(cudaDevAttrStreamPrioritiesSupported,         78, streamPrioritiesSupported)          \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor,  81, sharedMemPerMultiprocessor)         \
  X(cudaDevAttrMaxRegistersPerMultiprocessor,     82, regsPerMultiprocessor)              \
  X(cudaDevAttrManagedMemory,                     83, managedMemory)                      \
  X(cudaDevAttrIsMultiGpuBoard,                   84, isMultiGpuBoard)                    \
  X(cudaDevAttrPageableMemoryAccess,              88, pageableMemoryAccess)               \
  X(cudaDevAttrConcurrentManagedAccess,           89, concurrentManagedAccess)            \
  X(cudaDevAttrComputePreemptionSupported,        90, computePreemptionSupported)         \
  X(cudaDevAttrCanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem)  \
  X(cudaDevAttrCooperativeLaunch,                 95, cooperativeLaunch)                  \
  X(cudaDevAttrCooperativeMultiDeviceLaunch,      96, cooperativeMultiDeviceLaunch)       \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin,      97, sharedMemPerBlockOptin)             \
  X(cudaDevAttrHostRegisterSupported,             99, hostRegisterSupported)              \
  X(cudaDevAttrMaxBlocksPerMultiprocessor,       106, maxBlocksPerMultiProcessor)         \
  X(cudaDevAttrMaxPersistingL2CacheSize,         108, persistingL2CacheMaxSize)           \
  X(cudaDevAttrReservedSharedMemoryPerBlock,     111, reservedSharedMemPerBlock)          \
  X(cudaDevAttrMemoryPoolsSupported,             115, memoryPoolsSupported)
/* clang-format on */

enum cudaDeviceAttr {
#define ISOKERN_ROW(name, number, member) name = number,
  ISOKERN_CUDA_ATTRIBUTES(ISOKERN_ROW)
#undef ISOKERN_ROW
};

typedef struct CUuuid_st {
  char bytes[16];
} cudaUUID_t;

/* What a device does not tell is 0. */
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor, reservedSharedMemPerBlock;
  int major, minor, multiProcessorCount, warpSize, clockRate;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, regsPerBlock, regsPerMultiprocessor;
  int memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, ECCEnabled;
  int pciBusID, pciDeviceID, pciDomainID, tccDriver, integrated, isMultiGpuBoard;
  int computeMode, kernelExecTimeoutEnabled, computePreemptionSupported;
  int deviceOverlap, asyncEngineCount, concurrentKernels, streamPrioritiesSupported;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch;
  int unifiedAddressing, canMapHostMemory, hostRegisterSupported, canUseHostPointerForRegisteredMem;
  int managedMemory, concurrentManagedAccess, pageableMemoryAccess, memoryPoolsSupported;
  /* Always 0. Programs that list a device's properties name them. */
  cudaUUID_t uuid;
  size_t surfaceAlignment, texturePitchAlignment;
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2], maxTexture2DLayered[3];
  int globalL1CacheSupported, localL1CacheSupported;
};

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

struct cudaPointerAttributes {
  enum cudaMemoryType type;
  int device;
  void* devicePointer;
  void* hostPointer;
};

/* Widths and x are in bytes. */
struct cudaExtent {
  size_t width, height, depth;
};

struct cudaPos {
  size_t x, y, z;
};

struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};

/* The arrays belong to textures, which are not supported, so both must be null. */
struct cudaMemcpy3DParms {
  struct cudaArray* srcArray;
  struct cudaPos srcPos;
  struct cudaPitchedPtr srcPtr;
  struct cudaArray* dstArray;
  struct cudaPos dstPos;
  struct cudaPitchedPtr dstPtr;
  struct cudaExtent extent;
  enum cudaMemcpyKind kind;
};

#endif
