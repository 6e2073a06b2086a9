// Allocations, copies, sets and variables.
#include <numeric>

#include "support.cuh"

#define SUCCEEDS(...) CHECK_EQ(__VA_ARGS__, cudaSuccess)
#define FAILS(error, ...) (CHECK_EQ(__VA_ARGS__, error), CHECK_EQ(cudaGetLastError(), error))

__device__ int runtime_totals[3] = {1, 2, 3};
__constant__ int runtime_factor;

namespace {

using Ints = std::vector<int>;

struct Span {
  int size;
  int* data;
  const int* unused;
};

__global__ void add_one(int* x) { x[blockIdx.x] += 1; }
__global__ void add_one_within(Span span) { span.data[threadIdx.x] += span.size; }
__global__ void scale_totals() { runtime_totals[threadIdx.x] *= runtime_factor; }

// Gives 3x for separate memory, and 4x for the same.
__global__ void double_and_add(const int* end, int* y, const int* optional) {
  const int i = threadIdx.x, before = i - static_cast<int>(blockDim.x);
  y[i] = 2 * end[before];
  y[i] += end[before];
  if (optional != nullptr) y[i] = *optional;
}

int attribute(cudaDeviceAttr which) {
  int value = 0;
  SUCCEEDS(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

}  // namespace

CUDA_TEST(RuntimeMemory, CopiesFindTheirDirection) {
  const DeviceVector<int> a(Ints{1, 2, 3, 4}), b(4);
  const int nine = 9;
  SUCCEEDS(cudaMemcpy(b.data(), a.data() + 1, 2 * sizeof(int), cudaMemcpyDefault));
  SUCCEEDS(cudaMemcpy(b.data() + 3, &nine, sizeof nine, cudaMemcpyDefault));
  SUCCEEDS(cudaMemset(b.data() + 2, 0x1ff, sizeof(int)));
  SUCCEEDS(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  CHECK_EQ(b.to_host(), Ints{2, 3, -1, 9});
}

CUDA_TEST(RuntimeMemory, BadPointersAndSizesAreErrors) {
  const DeviceVector<int> memory(Ints{1, 2});
  int host[3] = {};
  FAILS(cudaErrorInvalidValue, cudaMemcpy(memory.data(), host, sizeof host, cudaMemcpyHostToDevice));
  FAILS(cudaErrorInvalidValue, cudaMemcpy(host, host + 1, sizeof(int), cudaMemcpyHostToDevice));
  FAILS(cudaErrorInvalidValue, cudaMemset(host, 0, sizeof host));
  FAILS(cudaErrorInvalidValue, cudaMemset2D(memory.data(), 4, 0, 2, 3));
  FAILS(cudaErrorInvalidPitchValue, cudaMemcpy2D(host, 2, memory.data(), 4, 4, 2, cudaMemcpyDeviceToHost));
  FAILS(cudaErrorInvalidMemcpyDirection, cudaMemcpy(host, memory.data(), 4, static_cast<cudaMemcpyKind>(7)));
  FAILS(cudaErrorInvalidValue, cudaFree(memory.data() + 1));
  FAILS(cudaErrorInvalidValue, cudaFreeHost(memory.data()));
  FAILS(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(host));
  CHECK_EQ(memory.to_host(), Ints{1, 2});

  int* pointer = host;
  FAILS(cudaErrorMemoryAllocation, cudaMalloc(&pointer, ~size_t{0}));
  SUCCEEDS(cudaMalloc(&pointer, 0));
  CHECK(pointer == nullptr);
  SUCCEEDS(cudaMalloc(&pointer, 1));
  SUCCEEDS(cudaFree(pointer));
  FAILS(cudaErrorInvalidValue, cudaFree(pointer));
}

CUDA_TEST(RuntimeMemory, PitchedCopiesTouchOnlyTheirBox) {
  cudaPitchedPtr volume;
  const cudaExtent whole = make_cudaExtent(3, 2, 2);
  SUCCEEDS(cudaMalloc3D(&volume, whole));
  CHECK_EQ(volume.pitch, 256);
  SUCCEEDS(cudaMemset3D(volume, '.', whole));
  SUCCEEDS(cudaMemcpy2D(volume.ptr, volume.pitch, "a-b", 2, 1, 2, cudaMemcpyHostToDevice));

  char text[] = "wxyz--------";
  cudaMemcpy3DParms in = {};
  in.srcPtr = make_cudaPitchedPtr(text, 2, 2, 1);
  in.dstPtr = volume;
  in.dstPos = make_cudaPos(1, 1, 0);
  in.extent = make_cudaExtent(2, 1, 2);
  in.kind = cudaMemcpyHostToDevice;
  SUCCEEDS(cudaMemcpy3D(&in));
  in.dstPos.z = 1;
  FAILS(cudaErrorInvalidValue, cudaMemcpy3D(&in));

  SUCCEEDS(cudaMemcpy2D(text, 3, volume.ptr, volume.pitch, 3, 4, cudaMemcpyDeviceToHost));
  CHECK_EQ(std::string(text), "a..bwx....yz");
  SUCCEEDS(cudaFree(volume.ptr));
}

CUDA_TEST(RuntimeMemory, PointersMayBeNullPastTheEndOrAliased) {
  const DeviceVector<int> x(Ints(64, 1)), y(64);
  double_and_add<<<1, 64>>>(x.data() + 64, y.data(), nullptr);
  CHECK_EQ(y.to_host(), Ints(64, 3));
  double_and_add<<<1, 64>>>(x.data() + 64, x.data(), nullptr);
  CHECK_EQ(x.to_host(), Ints(64, 4));
}

CUDA_TEST(RuntimeMemory, ManagedMemoryServesBothSides) {
  int* both = nullptr;
  SUCCEEDS(cudaMallocManaged(&both, 3 * sizeof(int)));
  std::iota(both, both + 3, 1);
  SUCCEEDS(cudaMemPrefetchAsync(both, 3 * sizeof(int), 0));
  const int on_the_stack = 0;
  add_one<<<3, 1>>>(both);
  add_one_within<<<1, 2>>>({10, both + 1, &on_the_stack});
  SUCCEEDS(cudaDeviceSynchronize());
  CHECK_EQ(Ints(both, both + 3), Ints{2, 13, 14});

  cudaPointerAttributes attributes;
  SUCCEEDS(cudaPointerGetAttributes(&attributes, both + 1));
  CHECK(attributes.type == cudaMemoryTypeManaged && attributes.devicePointer == both + 1);
  SUCCEEDS(cudaFree(both));
  SUCCEEDS(cudaPointerGetAttributes(&attributes, &on_the_stack));
  CHECK_EQ(attributes.type, cudaMemoryTypeUnregistered);
}

CUDA_TEST(RuntimeMemory, PinnedMemoryIsMappedWhereTheDeviceSaysSo) {
  int *pinned = nullptr, *mapped = nullptr;
  SUCCEEDS(cudaHostAlloc(&pinned, sizeof(int), cudaHostAllocMapped));
  *pinned = 4;
  FAILS(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(pinned, sizeof(int), 0));
  if (attribute(cudaDevAttrCanMapHostMemory) != 0) {
    SUCCEEDS(cudaHostGetDevicePointer(&mapped, pinned, 0));
    add_one<<<1, 1>>>(mapped);
    SUCCEEDS(cudaDeviceSynchronize());
    CHECK_EQ(*pinned, 5);
  } else {
    FAILS(cudaErrorNotSupported, cudaHostGetDevicePointer(&mapped, pinned, 0));
    // A program that never checks its launches still learns of it.
    add_one<<<1, 1>>>(pinned);
    FAILS(cudaErrorInvalidValue, cudaDeviceSynchronize());
    CHECK(std::strstr(cudaGetErrorString(cudaErrorInvalidValue), "which this device cannot map") != nullptr);
    SUCCEEDS(cudaDeviceSynchronize());
  }
  SUCCEEDS(cudaFreeHost(pinned));
}

CUDA_TEST(RuntimeMemory, VariablesAreReachedByNameAndByAddress) {
  const int ten = 10;
  SUCCEEDS(cudaMemcpyToSymbol(runtime_factor, &ten, sizeof ten));
  SUCCEEDS(cudaMemcpyToSymbol(runtime_totals, &ten, sizeof ten, sizeof(int)));
  scale_totals<<<1, 3>>>();
  void* address = nullptr;
  SUCCEEDS(cudaGetSymbolAddress(&address, runtime_totals));
  add_one<<<2, 1>>>(static_cast<int*>(address));
  Ints totals(3);
  SUCCEEDS(cudaMemcpyFromSymbol(totals.data(), runtime_totals, 3 * sizeof(int)));
  CHECK_EQ(totals, Ints{11, 101, 30});

  size_t size = 0;
  SUCCEEDS(cudaGetSymbolSize(&size, runtime_totals));
  CHECK_EQ(size, 3 * sizeof(int));
  FAILS(cudaErrorInvalidValue, cudaMemcpyToSymbol(runtime_factor, &ten, sizeof ten, 1));
  FAILS(cudaErrorInvalidSymbol, cudaMemcpyToSymbol(size, &ten, sizeof ten));
  FAILS(cudaErrorInvalidValue, cudaFree(address));

  SUCCEEDS(cudaDeviceReset());
  SUCCEEDS(cudaMemcpyFromSymbol(totals.data(), runtime_totals, 3 * sizeof(int)));
  CHECK_EQ(totals, Ints{1, 2, 3});
}
