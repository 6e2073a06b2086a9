#include "platform/processor.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#ifdef __x86_64__
#include <cpuid.h>
#include <emmintrin.h>
#endif

namespace isokern::platform {

#ifdef __x86_64__

namespace {
constexpr unsigned ieee_control = 0x1f80;
constexpr unsigned sticky_flags = 0x3f;
}  // namespace

VectorLevel vector_level() {
  static const VectorLevel level = [] {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2")) {
      return VectorLevel::baseline;
    }
    const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512cd");
    return wide ? VectorLevel::avx512 : VectorLevel::avx2;
  }();
  return level;
}

bool has_fma(VectorLevel level) { return level != VectorLevel::baseline; }

std::string processor_name() {
  std::array<unsigned, 13> words{};
  for (std::size_t part = 0; part < 3; ++part) {
    unsigned* out = &words[4 * part];
    __get_cpuid(0x80000002U + static_cast<unsigned>(part), out, out + 1, out + 2, out + 3);
  }
  std::string name(reinterpret_cast<const char*>(words.data()));
  name.erase(name.find_last_not_of(' ') + 1);
  name.erase(0, name.find_first_not_of(' '));
  return name.empty() ? "x86-64 processor" : name;
}

// Writing the register is slow, so it is left alone when it is already right.
IeeeFloatMode::IeeeFloatMode() : saved_(_mm_getcsr()) {
  if ((saved_ & ~sticky_flags) != ieee_control) _mm_setcsr(ieee_control);
}

IeeeFloatMode::~IeeeFloatMode() {
  if (_mm_getcsr() != saved_) _mm_setcsr(static_cast<unsigned>(saved_));
}

void relax() { _mm_pause(); }

#elif defined(__aarch64__)

VectorLevel vector_level() { return VectorLevel::baseline; }
bool has_fma(VectorLevel /*level*/) { return true; }
std::string processor_name() { return "AArch64 processor"; }

IeeeFloatMode::IeeeFloatMode() {
  asm volatile("mrs %0, fpcr" : "=r"(saved_));
  if (saved_ != 0) asm volatile("msr fpcr, xzr");
}

IeeeFloatMode::~IeeeFloatMode() {
  if (saved_ != 0) asm volatile("msr fpcr, %0" : : "r"(saved_));
}

void relax() { asm volatile("yield"); }

#else
#error "Isokern supports x86-64 and AArch64"
#endif

void copy_past_cache(void* destination, const void* source, std::size_t size) {
  char* const to = static_cast<char*>(destination);
  const char* const from = static_cast<const char*>(source);
  std::size_t done = 0;
#ifdef __x86_64__
  done = std::min(size, (0 - reinterpret_cast<std::uintptr_t>(to)) % sizeof(__m128i));
  std::memcpy(to, from, done);
  for (; done + sizeof(__m128i) <= size; done += sizeof(__m128i))
    _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                     _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done)));
  _mm_sfence();
#endif
  std::memcpy(to + done, from + done, size - done);
}

}  // namespace isokern::platform
