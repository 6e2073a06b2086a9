// Each kind of type and name that `isokern bind` must carry over, or say that it skips.
#include <cuda_fp16.h>

#include <complex>
#include <cstdint>

enum class Phase : signed char { solid = -1, liquid, concept, CHAR_WIDTH_, ERROR };

struct Tagged {
  std::uint8_t tag;
};

struct Particle : Tagged {
  float4 position;
  Phase phase;
  alignas(8) short neighbours[2][3];
  bool alive;
};

#pragma pack(push, 1)
typedef struct {
  char letter;
  double weight;
} Packed;
#pragma pack(pop)

struct Flags {
  unsigned low : 3, high : 20;
  union {
    int whole;
    float real;
  };
};

struct Span {
  float* first;
};

__constant__ float gravity[2] = {1, 2};
__device__ Packed heaviest;
__device__ int* cursor;

namespace physics {
__global__ void step(Particle* particles, const Particle model, std::size_t count, Phase requires) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  particles[i] = model;
  particles[i].position.w += gravity[1] * SCALE * i;
  particles[i].phase =
    requires;
  particles[i].neighbours[1][2] += particles[i].tag;
}
}  // namespace physics

template <class T>
__global__ void sum(const T* __restrict__ in, int grid, T& total) {
  for (int i = 0; i < grid; ++i) total += in[i];
}
template __global__ void sum(const float*, int, float&);
template __global__ void sum(const std::int64_t*, int, std::int64_t&);

__global__ void weigh(const Packed* all, Flags flags, bool second, void* unused) {
  heaviest = all[second];
  heaviest.weight += flags.whole;
}

namespace odd {
struct Shadowing : Tagged {
  int tag = 5;
  __half small_step;
  std::complex<float> turn;
  union {
    char first;
    double widest;
  };
};
}  // namespace odd

template <int sign>
__global__ void unshadow(odd::Shadowing given, float* out) {
  *out = sign * (given.tag + __half2float(given.small_step));
}
template __global__ void unshadow<-1>(odd::Shadowing, float*);
template __global__ void unshadow<1>(odd::Shadowing, float*);

__global__ void through_a_struct(Span span) { span.first[0] = 1; }
__global__ void through_a_table(float** rows) { rows[0][0] = 1; }
