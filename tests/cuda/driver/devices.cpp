// Devices, contexts and streams.
#include <cstdio>

#include "cuda/driver/driver.hpp"

using namespace fake_cuda;

namespace {

// With no destructor, because a thread may still call the driver after its destructors have run.
thread_local std::array<Gpu*, 16> context_stack{};
thread_local std::size_t context_depth = 0;

enum Attribute { multiprocessor_count = 16, compute_mode = 20, capability_major = 75, capability_minor = 76 };

int attribute_of(const Gpu& gpu, int attribute) {
  switch (attribute) {
    case multiprocessor_count: return 1;
    case compute_mode: return gpu.is_prohibited ? 2 : 0;
    case capability_major: return gpu.capability / 10;
    case 97: return 96 << 10;   // the most shared memory that a block may ask for
    case 13:                    // the clock, in kHz
    case 36: return 1'500'000;  // the memory's
    case 37: return 256;        // bits of the memory bus
    case 38: return 1 << 20;    // bytes of cache
    case 39: return 1536;       // a multiprocessor's threads,
    case 81: return 100 << 10;  // shared memory
    case 106: return 16;        // and blocks
    case 111: return 1024;      // shared memory reserved for each block
    case 89: return 1;          // concurrent managed access
    case capability_minor: return gpu.capability % 10;
    default: throw Fault(invalid_value, "there is no attribute " + std::to_string(attribute) + " here");
  }
}

}  // namespace

Gpu& fake_cuda::gpu_numbered(int device) {
  require(static_cast<std::size_t>(device) < driver().gpus.size(), invalid_device, "there is no such device");
  return driver().gpus[device];
}

Gpu& fake_cuda::current_gpu() {
  require(context_depth != 0, invalid_context, "no context is current");
  return *context_stack[context_depth - 1];
}

Queue& fake_cuda::queue_of(void* stream) {
  Gpu& gpu = current_gpu();
  constexpr std::uintptr_t legacy = 1;
  return reinterpret_cast<std::uintptr_t>(stream) <= legacy
             ? gpu.queue
             : *find_handle(gpu.streams, stream, "the stream is not of the current context");
}

int cuDeviceGetCount(int* count) {
  return serve([&] { *count = static_cast<int>(driver().gpus.size()); });
}

int cuDeviceGet(int* device, int ordinal) {
  return serve([&] {
    gpu_numbered(ordinal);
    *device = ordinal;
  });
}

int cuDeviceGetName(char* name, int size, int device) {
  return serve([&] { std::snprintf(name, size, "Fake GPU sm_%d", gpu_numbered(device).capability); });
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  return serve([&] { *value = attribute_of(gpu_numbered(device), attribute); });
}

int cuDeviceTotalMem_v2(std::size_t* bytes, int device) {
  return serve([&] {
    gpu_numbered(device);
    *bytes = memory_capacity();
  });
}

int cuDevicePrimaryCtxRetain(void** context, int device) {
  return serve([&] {
    Gpu& gpu = gpu_numbered(device);
    require(!gpu.is_prohibited, invalid_device, "the device's compute mode prohibits contexts");
    require(!gpu.is_full, out_of_memory, "the device has no room for a context");
    gpu.is_retained = true;
    *context = &gpu;
  });
}

int cuCtxGetCurrent(void** context) {
  return serve([&] { *context = context_depth == 0 ? nullptr : &current_gpu(); });
}

int cuCtxPushCurrent_v2(void* context) {
  return serve([&] {
    Gpu& gpu = *find_handle(driver().gpus, context, "this is not a context");
    require(gpu.is_retained, invalid_context, "the context has not been retained");
    require(context_depth < context_stack.size(), invalid_context, "contexts are pushed and never popped");
    context_stack[context_depth++] = &gpu;
  });
}

int cuCtxPopCurrent_v2(void** context) {
  return serve([&] {
    Gpu& popped = current_gpu();
    if (context != nullptr) *context = &popped;
    --context_depth;
  });
}

int cuStreamCreate(void** stream, unsigned flags) {
  return serve([&] {
    require(flags <= 1, invalid_value, "the flags are unknown");
    *stream = &current_gpu().streams.emplace_back();
  });
}

int cuStreamSynchronize(void* stream) {
  return serve([&] { queue_of(stream).finish(); });
}

int cuCtxSynchronize() {
  return serve([] { current_gpu().finish(); });
}
