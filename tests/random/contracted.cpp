// Built with -ffp-contract=fast.
#include "random/frozen.hpp"

#ifdef __x86_64__
#define WITH_FMA __attribute__((flatten, target("fma")))
#else
#define WITH_FMA
#endif

WITH_FMA static bool streams_are_unchanged() {
  return hash_of_draws<float>() == frozen_f32 && hash_of_draws<double>() == frozen_f64;
}

int main() {  // NOLINT(bugprone-exception-escape): plain draws throw nothing
#ifdef __x86_64__
  if (!__builtin_cpu_supports("fma")) return 77;
#endif
  return streams_are_unchanged() ? 0 : 1;
}
