#include <sleef.h>

#include <cstring>

#include "peers/peer.hpp"
#include "workloads/math/job.hpp"

// The widest vectors that this processor has.
#if defined(__AVX512F__)
#define BENCH_SLEEF(name, bound) Sleef_##name##f16_##bound, Sleef_##name##d8_##bound
#elif defined(__AVX__)
#define BENCH_SLEEF(name, bound) Sleef_##name##f8_##bound, Sleef_##name##d4_##bound
#else
#define BENCH_SLEEF(name, bound) Sleef_##name##f4_##bound, Sleef_##name##d2_##bound
#endif

namespace bench::math {
namespace {

template <class Real, class Result, class Vector, class... Second>
void apply(const Job<Real>& job, Result (*function)(Vector, Second...)) {
  const auto load = [](const Real* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
  };
#pragma omp parallel for schedule(static)
  for (int i = 0; i < job.items; i += sizeof(Vector) / sizeof(Real)) {
    const Vector result = function(load(job.x + i), Second(load(job.y + i))...);
    std::memcpy(job.out + i, &result, sizeof result);
  }
}

void apply(const Job<float>& job, auto of_floats, auto /*of_doubles*/) { apply(job, of_floats); }
void apply(const Job<double>& job, auto /*of_floats*/, auto of_doubles) { apply(job, of_doubles); }

template <class Real>
void launch(const Job<Real>& job) {
#define BENCH_TRY(name, bound, low, high) \
  if (job.function == #name) apply(job, BENCH_SLEEF(name, bound));
  BENCH_MATH_OF_ONE(BENCH_TRY)
  BENCH_MATH_OF_TWO(BENCH_TRY)
}

const bool added =
    add_peer("SLEEF", Rival::library, launch<float>) && add_peer("SLEEF", Rival::library, launch<double>);

}  // namespace
}  // namespace bench::math
