// Runs each program of programs.inc as a kernel, and prints those that differ from g++'s.
#include <cstdio>

#include "prelude.cuh"

struct Item {
  long a, b, c;
  double x, y;
  ulong result;
};
constexpr int count = 96;

static void compare(int number, void (*kernel)(Item*)) {
  const long integers[]{0,
                        1,
                        -1,
                        2,
                        3,
                        -7,
                        31,
                        200,
                        0x1c8,
                        46341,
                        65535,
                        0x7fffffff,
                        -0x80000000L,
                        0x90000000,
                        1L << 40,
                        -0x7fffffffffffffff - 1,
                        0x3c6ef372fe94f82b};
  const double reals[]{0, -0.0, 1, -1.5, 2.5, 0.1, 255.9, -1e-40, 3e9, 1e300, -INFINITY, NAN, 70001.25};
  static Item* items = nullptr;
  if (items == nullptr) cudaMallocManaged(&items, count * sizeof(Item));
  for (int i = 0; i < count; ++i)
    items[i] = {integers[i % 17], integers[i / 3 % 17], integers[i * 5 / 4 % 17], reals[i % 13],
                reals[i / 5 % 13]};
  kernel<<<1, count>>>(items);
  if (const cudaError_t error = cudaDeviceSynchronize()) {
    std::printf("%d %s\n", number, cudaGetErrorString(error));
    cudaGetLastError();
    return;
  }
  for (const Item* it = items; it != items + count; ++it) {
    const ulong expected = reference(number)(it->a, it->b, it->c, it->x, it->y);
    if (it->result == expected) continue;
    std::printf("%d run(%ld, %ld, %ld, %g, %g) is %lx, not %lx\n", number, it->a, it->b, it->c, it->x, it->y,
                it->result, expected);
    return;
  }
}

static void (*kernels[1000])(Item*);

#define BEGIN_PROGRAM(n) \
  namespace program##n { \
    constexpr int number = n;
#define END_PROGRAM                                \
  __global__ void apply(Item* items) {             \
    Item& it = items[threadIdx.x];                 \
    it.result = run(it.a, it.b, it.c, it.x, it.y); \
  }                                                \
  const auto added = kernels[number] = apply;      \
  }
#include "programs.inc"

int main() {
  for (int number = 0; kernels[number] != nullptr; ++number) compare(number, kernels[number]);
}
