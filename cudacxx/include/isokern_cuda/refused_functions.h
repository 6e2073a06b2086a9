// CUDA's device functions that Isokern lacks. Each is a build error that names it.
#pragma once

#include "standard_math.h"

// Which threads run together differs from device to device.
__ISOKERN_REFUSED_FUNCTION(unsigned, __activemask,
                           ": name the lanes, as with __ballot_sync before the branch")
__ISOKERN_REFUSED_FUNCTION(unsigned, __ballot, ": use __ballot_sync")
__ISOKERN_REFUSED_FUNCTION(int, __any, ": use __any_sync")
__ISOKERN_REFUSED_FUNCTION(int, __all, ": use __all_sync")
__ISOKERN_REFUSED_FUNCTION(int, __shfl, ": use __shfl_sync")
__ISOKERN_REFUSED_FUNCTION(int, __shfl_up, ": use __shfl_up_sync")
__ISOKERN_REFUSED_FUNCTION(int, __shfl_down, ": use __shfl_down_sync")
__ISOKERN_REFUSED_FUNCTION(int, __shfl_xor, ": use __shfl_xor_sync")

__ISOKERN_REFUSED_FUNCTION(long long, clock64, ": time kernels with events")
__ISOKERN_REFUSED_FUNCTION(void, __brkpt, "")
__ISOKERN_REFUSED_FUNCTION(void, __prof_trigger, "")
__ISOKERN_REFUSED_FUNCTION(unsigned, __fns, "")
__ISOKERN_REFUSED_FUNCTION(unsigned, __isGlobal, "")
__ISOKERN_REFUSED_FUNCTION(unsigned, __isShared, "")
__ISOKERN_REFUSED_FUNCTION(unsigned, __isConstant, "")
__ISOKERN_REFUSED_FUNCTION(unsigned, __isLocal, "")
__ISOKERN_REFUSED_FUNCTION(double, __fma_rz, "")
__ISOKERN_REFUSED_FUNCTION(double, __fma_ru, "")
__ISOKERN_REFUSED_FUNCTION(double, __fma_rd, "")

#define __ISOKERN_REFUSED_MATH(name, parameters) \
  __ISOKERN_MATH(__ISOKERN_SAME, name, parameters, __ISOKERN_REFUSE_CALL(#name " in device code"); return x)
#define __ISOKERN_INT_X(T) (int, T x)
__ISOKERN_REFUSED_MATH(erfcx, __ISOKERN_X)
__ISOKERN_REFUSED_MATH(j0, __ISOKERN_X)
__ISOKERN_REFUSED_MATH(j1, __ISOKERN_X)
__ISOKERN_REFUSED_MATH(y0, __ISOKERN_X)
__ISOKERN_REFUSED_MATH(y1, __ISOKERN_X)
__ISOKERN_REFUSED_MATH(cyl_bessel_i0, __ISOKERN_X)
__ISOKERN_REFUSED_MATH(cyl_bessel_i1, __ISOKERN_X)
__ISOKERN_REFUSED_MATH(jn, __ISOKERN_INT_X)
__ISOKERN_REFUSED_MATH(yn, __ISOKERN_INT_X)
#undef __ISOKERN_REFUSED_MATH

// These are errors even in code that no kernel reaches.
#define __ISOKERN_TEXTURE(name)          \
  template <class T = float, class... A> \
  __device__ T name(A...) __attribute__((unavailable("Isokern does not support textures and surfaces")));
__ISOKERN_TEXTURE(tex1Dfetch)
__ISOKERN_TEXTURE(tex1D)
__ISOKERN_TEXTURE(tex2D)
__ISOKERN_TEXTURE(tex3D)
__ISOKERN_TEXTURE(tex1DLod)
__ISOKERN_TEXTURE(tex2DLod)
__ISOKERN_TEXTURE(tex3DLod)
__ISOKERN_TEXTURE(tex1DGrad)
__ISOKERN_TEXTURE(tex2DGrad)
__ISOKERN_TEXTURE(tex3DGrad)
__ISOKERN_TEXTURE(tex1DLayered)
__ISOKERN_TEXTURE(tex2DLayered)
__ISOKERN_TEXTURE(tex2Dgather)
__ISOKERN_TEXTURE(texCubemap)
__ISOKERN_TEXTURE(texCubemapLayered)
__ISOKERN_TEXTURE(surf1Dread)
__ISOKERN_TEXTURE(surf2Dread)
__ISOKERN_TEXTURE(surf3Dread)
__ISOKERN_TEXTURE(surf1Dwrite)
__ISOKERN_TEXTURE(surf2Dwrite)
__ISOKERN_TEXTURE(surf3Dwrite)
__ISOKERN_TEXTURE(surf2DLayeredread)
__ISOKERN_TEXTURE(surf2DLayeredwrite)
#undef __ISOKERN_TEXTURE
