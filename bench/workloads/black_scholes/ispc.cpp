#include "peers/ispc.hpp"
#include "workloads/black_scholes/job.hpp"

template <class Real>
using Price = void(const Real* spots, const Real* strikes, const Real* terms, Real rate, Real volatility,
                   Real* calls, Real* puts, int count);
extern "C" Price<float> IN_VARIANT(price_f32);
extern "C" Price<double> IN_VARIANT(price_f64);

namespace bench::black_scholes {
namespace {

template <class Real, Price<Real> price>
void launch(const Job<Real>& job) {
  in_chunks(job.items, [&](int first, int count) {
    price(job.spot + first, job.strike + first, job.years + first, job.rate, job.volatility,
          job.calls + first, job.puts + first, count);
  });
}

const bool added = add_ispc_peer(launch<float, IN_VARIANT(price_f32)>) &&
                   add_ispc_peer(launch<double, IN_VARIANT(price_f64)>);

}  // namespace
}  // namespace bench::black_scholes
