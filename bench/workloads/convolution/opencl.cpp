#include "peers/opencl.hpp"
#include "workloads/convolution/job.hpp"

namespace bench::convolution {
namespace {

void launch(const Job& job) {
  static const std::string source = R"(
typedef struct { char weights[25]; } Filter;

// An item makes 16 pixels.
__kernel void peer(__global const uchar* restrict in, __global uchar16* restrict out, Filter filter, int side) {
  const size_t x = get_global_id(0), y = get_global_id(1);
  int16 sum = 128;
  UNROLL for (int k = 0; k < 25; ++k) {
    sum += (int)filter.weights[k] * convert_int16(vload16(x, in + (y + k / 5) * (side + 4) + k % 5));
  }
  out[y * get_global_size(0) + x] = convert_uchar16(clamp(sum >> 8, 0, 255));
})";
  opencl::launch(source, opencl::Loops::unrolled, {{job.side / 256, job.side / 8}, {16, 8}}, job.in, job.out,
                 job.filter, job.side);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::convolution
