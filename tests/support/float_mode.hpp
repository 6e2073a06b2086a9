#pragma once

#include <cfenv>
#include <cstdint>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

struct FloatMode {
  static FloatMode current() {
#ifdef __x86_64__
    constexpr unsigned sticky_flags = 0x3f;
    const std::uint64_t control = _mm_getcsr() & ~sticky_flags;
#else
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
#endif
    return {control, std::fetestexcept(FE_ALL_EXCEPT)};
  }

  std::uint64_t control;
  int raised;
};

inline void set_default_float_mode() {
  std::fesetenv(FE_DFL_ENV);
#ifdef __MINGW32__
  _mm_setcsr(_MM_MASK_MASK);  // which its fesetenv may leave as it is
#endif
}

inline void flush_subnormals() {
#ifdef __x86_64__
  constexpr unsigned flush_results = 0x8000, flush_operands = 0x40;
  _mm_setcsr(_mm_getcsr() | flush_results | flush_operands);
#else
  constexpr std::uint64_t flush = 1U << 24;
  asm volatile("msr fpcr, %0" : : "r"(FloatMode::current().control | flush));
#endif
}

inline void trap_float_exceptions() {
#ifdef _WIN32
  _mm_setcsr(_mm_getcsr() & ~(_MM_MASK_DIV_ZERO | _MM_MASK_INVALID | _MM_MASK_OVERFLOW));
#else
  feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
#endif
}

// Puts back the float mode that it found.
class SavedFloatMode {
 public:
  SavedFloatMode() { std::fegetenv(&saved_); }
  SavedFloatMode(const SavedFloatMode&) = delete;
  SavedFloatMode& operator=(const SavedFloatMode&) = delete;
  ~SavedFloatMode() {
    std::fesetenv(&saved_);
#ifdef __MINGW32__
    _mm_setcsr(control_);  // which its fesetenv does not restore whole
#endif
  }

 private:
  std::fenv_t saved_{};
#ifdef __MINGW32__
  unsigned control_ = _mm_getcsr();
#endif
};
