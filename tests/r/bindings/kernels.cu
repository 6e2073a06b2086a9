// Each kind of type and name that `isokern bind --lang r` must carry over, or say that it skips.
#include <cuda_fp16.h>

#include <cstdint>

enum class Phase : signed char { solid = -1, liquid, next };
enum Mask : std::uint64_t { top = 1ULL << 63, all = ~0ULL };

struct Point {
  short x, y;
};

struct Body {
  bool alive;
  double height;
  Phase phase;
  float marks[3];
  Point ends[2];
};

__constant__ float gravity = 10;
__device__ Point corners[2] = {{1, 2}, {3, 4}};
__device__ unsigned launches;

// It leaves what was there if `count` is short.
template <class From, class To>
__global__ void copy(const From* in, To* out, int count) {
  if (threadIdx.x < count) out[threadIdx.x] = in[threadIdx.x];
}
template __global__ void copy(const bool*, bool*, int);
template __global__ void copy(const char*, char*, int);
template __global__ void copy(const std::uint8_t*, std::uint8_t*, int);
template __global__ void copy(const short*, short*, int);
template __global__ void copy(const int*, int*, int);
template __global__ void copy(const unsigned*, unsigned*, int);
template __global__ void copy(const long long*, long long*, int);
template __global__ void copy(const float*, float*, int);
template __global__ void copy(const double*, double*, int);
template __global__ void copy(const __half*, float*, int);
template __global__ void copy(const float*, __half*, int);

__global__ void decrement(int* narrow, long long* wide, double* unwritten) {
  *narrow -= 1 + static_cast<int>(*unwritten);
  *wide -= 1;
}

__global__ void step(Body* bodies, Body change) {
  Body& body = bodies[threadIdx.x];
  body.alive = !body.alive;
  body.height -= gravity * change.height;
  body.phase = change.phase;
  body.marks[2] += body.marks[0] * change.marks[1];
  body.ends[1].x += body.ends[0].y + change.ends[1].y + corners[1].x;
}

__global__ void tally() { atomicAdd(&launches, 1); }

__global__ void reverse_groups(int* out) {
  extern __shared__ int held[];
  const unsigned first = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x;
  held[threadIdx.x] = 100 * blockIdx.y + 10 * blockIdx.x + threadIdx.x;
  __syncthreads();
  out[first + threadIdx.x] = held[blockDim.x - 1 - threadIdx.x];
}

__global__ void function(void* in, int grid, Mask repeat, unsigned char _name, bool) {
  static_cast<char*>(in)[0] = grid + (repeat >> 60) + _name;
}
__global__ void list(int* c) { *c = 7; }
__global__ void through_a_table(float** rows) { rows[0][0] = 1; }
