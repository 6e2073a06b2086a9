#include <algorithm>

#include "peers/peer.hpp"
#include "workloads/convolution/job.hpp"

namespace bench::convolution {
namespace {

void launch(const Job& job) {
  const long side = job.side, pitch = side + margin;
  const Filter filter = job.filter;
#pragma omp parallel for schedule(static) firstprivate(filter)
  for (long y = 0; y < side; ++y) {
    const std::uint8_t* in = job.in + y * pitch;
    std::uint8_t* out = job.out + y * side;
#pragma omp simd
    for (long x = 0; x < side; ++x) {
      int sum = 128;
      // A product fits in 16 bits, of which a register multiplies twice as many.
#pragma GCC unroll 25
      for (int k = 0; k < taps * taps; ++k) {
        sum += static_cast<std::int16_t>(filter.weights[k] * in[k / taps * pitch + k % taps + x]);
      }
      out[x] = static_cast<std::uint8_t>(std::min(std::max(sum >> 8, 0), 255));
    }
  }
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::convolution
