// What the CPU can do, and the state of its floating-point unit.
#pragma once

#include <cstdint>
#include <string>

#if defined(__x86_64__) || defined(_M_X64)
#define ISOKERN_X86_64
#endif

namespace isokern::platform {

// avx2 includes FMA, and avx512 the BW, DQ and VL parts. Other architectures are at baseline.
enum class VectorLevel { baseline, avx2, avx512 };

VectorLevel vector_level();
// Whether code compiled for `level` has an fma instruction.
bool has_fma(VectorLevel level);
std::string processor_name();

// A memcpy whose stores neither read nor fill the cache.
void copy_past_cache(void* destination, const void* source, std::size_t size);
// Orders such stores before this thread's later ones.
void finish_stores_past_cache();

// Rounds to nearest, keeps subnormals and masks traps while it lives, then puts back the host's mode and
// flags.
class IeeeFloatMode {
 public:
  IeeeFloatMode();
  IeeeFloatMode(const IeeeFloatMode&) = delete;
  IeeeFloatMode& operator=(const IeeeFloatMode&) = delete;
  ~IeeeFloatMode();

 private:
  std::uint64_t saved_;
#ifdef __MINGW32__
  std::uint16_t saved_x87_ = 0;  // MinGW's nearbyint uses the old unit
#endif
};

// Tells the core that this is a spin loop.
void relax();

}  // namespace isokern::platform

// Compile one function, and all that it calls, for a level above the build's.
#if defined(__x86_64__) && defined(__GNUC__)
#define ISOKERN_FOR_AVX2 __attribute__((flatten, target("avx2,fma,bmi,bmi2,lzcnt,popcnt")))
#define ISOKERN_FOR_AVX512 \
  __attribute__((flatten,  \
                 target("avx512f,avx512bw,avx512dq,avx512vl,avx512cd,avx2,fma,bmi,bmi2,lzcnt,popcnt")))
#else
#define ISOKERN_FOR_AVX2
#define ISOKERN_FOR_AVX512
#endif
