#include "harness/data.hpp"
#include "workloads/math/job.hpp"

namespace bench::math {
namespace {

template <class Real>
using Reals = const ik::Array<Real>&;

template <class Real>
void enter(Contest& contest, const char* name, double low, double high, double (*plain)(double, double),
           ik::Expression<Real> (*ours)(Reals<Real>, Reals<Real>)) {
  const auto items = static_cast<int>(contest.items() / 16);
  const Uniform<Real> first{1, low, high}, second{2, low, high};
  const Input<Real> x(contest, items, first), y(contest, items, second);
  Output<Real> out(contest, items, {sizeof(Real) == 4 ? 1e-4 : 1e-12},
                   [&](std::size_t i) { return plain(first(i), second(i)); });
  contest.add_isokern_call({&out}, [&] { out.array = ours(x.array, y.array); });
  contest.add_peers({&out}, Job<Real>{name, x.peer(), y.peer(), out.peer(), items});
  contest.run();
}

#define BENCH_ADD(name, low, high, Real, suffix, ...)                                                       \
  add_workload({"math_" #name suffix,                                                                       \
                [](Contest& contest) {                                                                      \
                  enter<Real>(                                                                              \
                      contest, #name, low, high,                                                            \
                      [](double x, [[maybe_unused]] double y) { return std::name(__VA_ARGS__); },           \
                      [](Reals<Real> x, [[maybe_unused]] Reals<Real> y) { return ik::name(__VA_ARGS__); }); \
                },                                                                                          \
                {{"cpu", ik::FloatMode::exact, Rival::library, 0.9}}}),
#define BENCH_ADD_ONE(name, bound, low, high) \
  BENCH_ADD(name, low, high, float, "_f32", x) BENCH_ADD(name, low, high, double, "_f64", x)
#define BENCH_ADD_TWO(name, bound, low, high) \
  BENCH_ADD(name, low, high, float, "_f32", x, y) BENCH_ADD(name, low, high, double, "_f64", x, y)

const std::array added{BENCH_MATH_OF_ONE(BENCH_ADD_ONE) BENCH_MATH_OF_TWO(BENCH_ADD_TWO)};

}  // namespace
}  // namespace bench::math
