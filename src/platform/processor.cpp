#include "platform/processor.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#ifdef _MSC_VER
#include <intrin.h>
#elif defined(ISOKERN_X86_64)
#include <cpuid.h>
#include <emmintrin.h>
#endif

namespace isokern::platform {

#ifdef ISOKERN_X86_64

namespace {
constexpr unsigned ieee_control = 0x1f80;
constexpr unsigned sticky_flags = 0x3f;

#ifdef __MINGW32__
constexpr std::uint16_t usual_x87 = 0x37f;
// Its precision does not matter to rounding to an integer.
bool is_usual_x87(std::uint16_t control) { return (control & 0xc3f) == (usual_x87 & 0xc3f); }
#endif

struct Leaf {
  std::uint32_t a, b, c, d;
};

Leaf cpuid(std::uint32_t number) {
  Leaf leaf{};
#ifdef _MSC_VER
  __cpuidex(reinterpret_cast<int*>(&leaf), static_cast<int>(number), 0);
#else
  __cpuid_count(number, 0, leaf.a, leaf.b, leaf.c, leaf.d);
#endif
  return leaf;
}

// The registers that the operating system saves, and so lets a program use.
std::uint64_t saved_registers() {
#ifdef _MSC_VER
  return _xgetbv(0);
#else
  std::uint32_t low = 0, high = 0;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
#endif
}

bool has_bits(std::uint64_t word, std::initializer_list<int> bits) {
  return std::ranges::all_of(bits, [&](int bit) { return (word >> bit & 1) != 0; });
}

VectorLevel find_vector_level() {
  constexpr int fma = 12, xgetbv = 27, avx = 28;
  constexpr int bmi = 3, avx2 = 5, bmi2 = 8, avx512f = 16, dq = 17, cd = 28, bw = 30, vl = 31;
  if (cpuid(0).a < 7 || !has_bits(cpuid(1).c, {fma, xgetbv, avx}) || !has_bits(saved_registers(), {1, 2}) ||
      !has_bits(cpuid(7).b, {bmi, avx2, bmi2})) {
    return VectorLevel::baseline;
  }
  const bool wide = has_bits(cpuid(7).b, {avx512f, dq, cd, bw, vl}) && has_bits(saved_registers(), {5, 6, 7});
  return wide ? VectorLevel::avx512 : VectorLevel::avx2;
}

}  // namespace

VectorLevel vector_level() {
  static const VectorLevel level = find_vector_level();
  return level;
}

bool has_fma(VectorLevel level) { return level != VectorLevel::baseline; }

std::string processor_name() {
  const std::array<Leaf, 4> letters{cpuid(0x80000002), cpuid(0x80000003), cpuid(0x80000004)};
  std::string name(reinterpret_cast<const char*>(letters.data()));
  name.erase(name.find_last_not_of(' ') + 1);
  name.erase(0, name.find_first_not_of(' '));
  return name.empty() ? "x86-64 processor" : name;
}

// Writing a register is slow, so each is left alone when it is already right.
IeeeFloatMode::IeeeFloatMode() : saved_(_mm_getcsr()) {
  if ((saved_ & ~sticky_flags) != ieee_control) _mm_setcsr(ieee_control);
#ifdef __MINGW32__
  asm volatile("fnstcw %0" : "=m"(saved_x87_));
  if (!is_usual_x87(saved_x87_)) asm volatile("fldcw %0" : : "m"(usual_x87));
#endif
}

IeeeFloatMode::~IeeeFloatMode() {
  if (_mm_getcsr() != saved_) _mm_setcsr(static_cast<unsigned>(saved_));
#ifdef __MINGW32__
  if (!is_usual_x87(saved_x87_)) asm volatile("fnclex; fldcw %0" : : "m"(saved_x87_));
#endif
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
#error "Isokern supports x86-64, and AArch64 with g++ or Clang"
#endif

void copy_past_cache(void* destination, const void* source, std::size_t size) {
  char* const to = static_cast<char*>(destination);
  const char* const from = static_cast<const char*>(source);
  std::size_t done = 0;
#ifdef ISOKERN_X86_64
  done = std::min(size, (0 - reinterpret_cast<std::uintptr_t>(to)) % sizeof(__m128i));
  std::memcpy(to, from, done);
  for (; done + sizeof(__m128i) <= size; done += sizeof(__m128i))
    _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                     _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done)));
#endif
  finish_stores_past_cache();
  std::memcpy(to + done, from + done, size - done);
}

void finish_stores_past_cache() {
#ifdef ISOKERN_X86_64
  _mm_sfence();
#endif
}

}  // namespace isokern::platform
