#include "peers/cuda.cuh"
#include "workloads/nbody/job.hpp"

namespace bench::nbody {
namespace {

__global__ void kernel(const float4* __restrict__ bodies, float* __restrict__ acceleration, int count) {
  __shared__ float4 shared[group_size];
  const int i = blockIdx.x * group_size + threadIdx.x;
  const float4 self = bodies[i];
  float ax = 0, ay = 0, az = 0;
  for (int first = 0; first < count; first += group_size) {
    shared[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < group_size; ++k) {
      const float4 other = shared[k];
      const float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      const float inverse = 1 / sqrtf(softening + dx * dx + dy * dy + dz * dz);
      const float pull = other.w * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    __syncthreads();
  }
  acceleration[3 * i] = ax;
  acceleration[3 * i + 1] = ay;
  acceleration[3 * i + 2] = az;
}

void launch(const Job& job) {
  kernel<<<job.count / group_size, group_size>>>(static_cast<const float4*>(job.bodies), job.acceleration,
                                                 job.count);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::nbody
