#include "peers/peer.hpp"
#include "workloads/black_scholes/formula.hpp"
#include "workloads/black_scholes/job.hpp"

namespace bench::black_scholes {
namespace {

template <class Real>
void price(const Job<Real>& job, int i) {
  const Prices<Real> prices =
      plain_prices(job.spot[i], job.strike[i], job.years[i], job.rate, job.volatility);
  job.calls[i] = prices.call;
  job.puts[i] = prices.put;
}

template <class Real>
void launch(const Job<Real>& job) {
#pragma omp parallel for simd schedule(simd : static) firstprivate(job)
  for (int i = 0; i < job.items; ++i) price(job, i);
}

const bool added =
    add_peer(PEER_LABEL, PEER_RIVAL, launch<float>) && add_peer(PEER_LABEL, PEER_RIVAL, launch<double>);

}  // namespace
}  // namespace bench::black_scholes
