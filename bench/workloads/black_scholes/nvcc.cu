#include "peers/cuda.cuh"
#include "workloads/black_scholes/formula.hpp"
#include "workloads/black_scholes/job.hpp"

namespace bench::black_scholes {
namespace {

template <class Real, bool strides>
__global__ void price(const Real* __restrict__ spot, const Real* __restrict__ strike,
                      const Real* __restrict__ years, Real rate, Real volatility, Real* __restrict__ calls,
                      Real* __restrict__ puts, int items) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < items; i += gridDim.x * blockDim.x) {
    const Prices<Real> prices = plain_prices(spot[i], strike[i], years[i], rate, volatility);
    calls[i] = prices.call;
    puts[i] = prices.put;
    if (!strides) return;
  }
}

// This file is compiled twice, and nvcc makes templates weak symbols even in an unnamed namespace.
template <class Real, bool strides>
static void launch(const Job<Real>& job) {
  price<Real, strides><<<strides ? blocks_to_stride() : blocks_to_cover(job.items), block_size>>>(
      job.spot, job.strike, job.years, job.rate, job.volatility, job.calls, job.puts, job.items);
}

template <class Real>
static bool add_shapes() {
  return add_peer(PEER_LABEL ", one item a thread", PEER_RIVAL, launch<Real, false>) &&
         add_peer(PEER_LABEL ", grid-stride", PEER_RIVAL, launch<Real, true>);
}

const bool added = add_shapes<float>() && add_shapes<double>();

}  // namespace
}  // namespace bench::black_scholes
