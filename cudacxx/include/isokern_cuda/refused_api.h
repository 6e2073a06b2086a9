// The parts of the runtime API that Isokern lacks. Naming one is a build error at that line.
#pragma once

#include "../host_defines.h"

#define __ISOKERN_NO_TEXTURES __ISOKERN_REFUSE("Isokern does not support textures and surfaces")
#define cudaTextureObject_t __ISOKERN_NO_TEXTURES int
#define cudaSurfaceObject_t __ISOKERN_NO_TEXTURES int
#define cudaTextureDesc __ISOKERN_NO_TEXTURES int
#define cudaResourceDesc __ISOKERN_NO_TEXTURES int
#define cudaChannelFormatDesc __ISOKERN_NO_TEXTURES int
#define cudaArray_t __ISOKERN_NO_TEXTURES int
#define cudaMipmappedArray_t __ISOKERN_NO_TEXTURES int
#define cudaCreateChannelDesc __ISOKERN_NO_TEXTURES cudaCreateChannelDesc
#define cudaCreateTextureObject __ISOKERN_NO_TEXTURES cudaCreateTextureObject
#define cudaCreateSurfaceObject __ISOKERN_NO_TEXTURES cudaCreateSurfaceObject
#define cudaMallocArray __ISOKERN_NO_TEXTURES cudaMallocArray
#define cudaMalloc3DArray __ISOKERN_NO_TEXTURES cudaMalloc3DArray
#define cudaMemcpyToArray __ISOKERN_NO_TEXTURES cudaMemcpyToArray
#define cudaMemcpy2DToArray __ISOKERN_NO_TEXTURES cudaMemcpy2DToArray
#define cudaFreeArray __ISOKERN_NO_TEXTURES cudaFreeArray
#define cudaBindTexture __ISOKERN_NO_TEXTURES cudaBindTexture
#define cudaBindTexture2D __ISOKERN_NO_TEXTURES cudaBindTexture2D
#define cudaBindTextureToArray __ISOKERN_NO_TEXTURES cudaBindTextureToArray
#define cudaReadModeElementType __ISOKERN_NO_TEXTURES cudaReadModeElementType
#define cudaReadModeNormalizedFloat __ISOKERN_NO_TEXTURES cudaReadModeNormalizedFloat

#define __ISOKERN_NO_INTEROP __ISOKERN_REFUSE("Isokern does not support graphics interop")
#define cudaGraphicsResource_t __ISOKERN_NO_INTEROP int
#define cudaGraphicsMapResources __ISOKERN_NO_INTEROP cudaGraphicsMapResources
#define cudaGraphicsUnregisterResource __ISOKERN_NO_INTEROP cudaGraphicsUnregisterResource
#define cudaExternalMemory_t __ISOKERN_NO_INTEROP int
#define cudaExternalSemaphore_t __ISOKERN_NO_INTEROP int

#define __ISOKERN_NO_GRAPHS __ISOKERN_REFUSE("Isokern does not support graphs and stream capture")
#define cudaGraph_t __ISOKERN_NO_GRAPHS int
#define cudaGraphExec_t __ISOKERN_NO_GRAPHS int
#define cudaGraphNode_t __ISOKERN_NO_GRAPHS int
#define cudaStreamBeginCapture __ISOKERN_NO_GRAPHS cudaStreamBeginCapture

#define __ISOKERN_NO_IPC \
  __ISOKERN_REFUSE("Isokern does not support memory or events shared between processes")
#define cudaIpcMemHandle_t __ISOKERN_NO_IPC int
#define cudaIpcEventHandle_t __ISOKERN_NO_IPC int

#define cudaAccessPolicyWindow __ISOKERN_REFUSE("Isokern does not support cache access policies") int
#define cudaMemAccessDesc __ISOKERN_REFUSE("Isokern does not support peer access to memory pools") int

#define __ISOKERN_NO_COOPERATIVE __ISOKERN_REFUSE("Isokern does not support cooperative launches")
#define cudaLaunchCooperativeKernel __ISOKERN_NO_COOPERATIVE cudaLaunchCooperativeKernel
#define cudaLaunchCooperativeKernelMultiDevice __ISOKERN_NO_COOPERATIVE cudaLaunchCooperativeKernelMultiDevice
