#include "harness/data.hpp"
#include "harness/imported.hpp"
#include "workloads/black_scholes/job.hpp"
#include "workloads/black_scholes/kernel.hpp"
#include "workloads/black_scholes/market.hpp"
#include "workloads/black_scholes/torch.hpp"

namespace bench::black_scholes {
namespace {

enum class Form : std::uint8_t { kernel, expression };

template <class Real, Form form = Form::kernel>
void enter(Contest& contest) {
  const auto items = static_cast<int>(contest.items());
  const Market<Real> market;
  const Input<Real> spot(contest, items, market.spot), strike(contest, items, market.strike),
      years(contest, items, market.years);
  Output<Real> calls(contest, items, {market.tolerance},
                     [&](std::size_t i) { return market.expected(i).call; });
  Output<Real> puts(contest, items, {market.tolerance},
                    [&](std::size_t i) { return market.expected(i).put; });

  if constexpr (form == Form::expression) {
    const ik::Kernel kernel = price<Real>;
    contest.add_isokern_call({&calls, &puts}, [&] {
      ik::assign(std::tie(calls.array, puts.array),
                 call_and_put<Real>(spot.array, strike.array, years.array, market.rate, market.volatility));
    });
    contest.add_own_kernel({&calls, &puts}, [&] {
      kernel.launch(items, spot.array, strike.array, years.array, market.rate, market.volatility, calls.array,
                    puts.array);
    });
    if (contest.involves(Rival::torch)) {
      if (const auto seconds = time_torch_compile(items))
        contest.add_measured("torch.compile", Rival::torch, *seconds);
    }
    return contest.run();
  }
  contest.add_isokern({&calls, &puts}, price<Real>, items, spot.array, strike.array, years.array, market.rate,
                      market.volatility, calls.array, puts.array);
  using Imported = void(const Real*, const Real*, const Real*, Real, Real, Real*, Real*, int);
  for (const bool strides : {false, true}) {
    const std::string name =
        std::string(sizeof(Real) == 4 ? "price<float, " : "price<double, ") + (strides ? "true>" : "false>");
    add_imported<Imported>(contest, {&calls, &puts}, "black_scholes", name,
                           strides ? striding() : one_item_each(items), spot.array, strike.array, years.array,
                           market.rate, market.volatility, calls.array, puts.array, items);
  }
  contest.add_peers({&calls, &puts}, Job<Real>{spot.peer(), strike.peer(), years.peer(), market.rate,
                                               market.volatility, calls.peer(), puts.peer(), items});
  contest.run();
}

using enum ik::FloatMode;

const bool added = add_workload({"black_scholes_f32",
                                 enter<float>,
                                 {{"cuda", exact, Rival::nvcc, 1.05},
                                  {"cuda", fused, Rival::nvcc},
                                  {"cuda", fast, Rival::nvcc_fast_math},
                                  {"opencl", exact, Rival::none},
                                  {"opencl", fused, Rival::none},
                                  {"cpu", exact, Rival::vectorised},
                                  {"cpu", fused, Rival::vectorised, 0.9},
                                  {"interp", exact, Rival::plain_libm, 3},
                                  {"interp", fused, Rival::plain_libm, 3}}}) &&
                   add_workload({"black_scholes_f64", enter<double>, usual_comparisons()}) &&
                   add_workload({"black_scholes_expression",
                                 enter<float, Form::expression>,
                                 {{"cuda", exact, Rival::own_kernel, 0.95},
                                  {"cuda", exact, Rival::torch, 0.95},
                                  {"cpu", exact, Rival::own_kernel}}});

}  // namespace
}  // namespace bench::black_scholes
