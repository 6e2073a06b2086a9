#include "peers/ispc.hpp"
#include "workloads/convolution/job.hpp"

extern "C" void IN_VARIANT(convolve_row)(const std::uint8_t* from, std::uint8_t* to,
                                         const std::int8_t* weights, int side);

namespace bench::convolution {
namespace {

void launch(const Job& job) {
#pragma omp parallel for schedule(static)
  for (long y = 0; y < job.side; ++y) {
    IN_VARIANT(convolve_row)(job.in + y * (job.side + margin), job.out + y * job.side, job.filter.weights,
                             job.side);
  }
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::convolution
