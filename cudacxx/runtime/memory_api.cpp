// The functions that allocate, free and describe memory.
#include "allocations.hpp"
#include "streams.hpp"

using namespace isokern::cudart;

namespace {

constexpr std::size_t pitch_alignment = 256;

std::size_t product(std::size_t a, std::size_t b) {
  require(b == 0 || a <= SIZE_MAX / b, cudaErrorMemoryAllocation, "the size overflows");
  return a * b;
}

cudaError_t allocate_into(void** pointer, ik_memory_kind kind, std::size_t size, unsigned flags = 0) {
  return api([&] {
    result(pointer) = nullptr;
    *pointer = allocate(working_device(), kind, size, flags);
  });
}

// The hints about managed memory change no result, so they are only checked.
void require_managed(const void* pointer, std::size_t size) {
  const ik_memory_info memory = memory_at(pointer);
  require(memory.kind == IK_MEMORY_MANAGED, cudaErrorInvalidValue, "the memory is not managed");
  const auto offset =
      static_cast<std::size_t>(static_cast<const char*>(pointer) - static_cast<char*>(memory.start));
  require(size <= memory.size - offset, cudaErrorInvalidValue, "the range goes past the allocation");
}

void* in_kernels(const ik_memory_info& memory, const void* pointer) {
  if (memory.start_in_kernels == nullptr) return nullptr;
  return static_cast<char*>(memory.start_in_kernels) +
         (static_cast<const char*>(pointer) - static_cast<char*>(memory.start));
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t size) { return allocate_into(pointer, IK_MEMORY_DEVICE, size); }

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return api([&] {
    result(pointer) = nullptr;
    result(pitch) =
        product(width / pitch_alignment + (width % pitch_alignment != 0 ? 1 : 0), pitch_alignment);
    *pointer = allocate(working_device(), IK_MEMORY_DEVICE, product(*pitch, height));
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  std::size_t rows = 0;
  const cudaError_t error = api([&] {
    result(pointer) = {nullptr, 0, extent.width, extent.height};
    rows = product(extent.height, extent.depth);
  });
  return error != cudaSuccess ? error : cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
  if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
    return record(cudaErrorInvalidValue, "the flags are unknown");
  return allocate_into(pointer, IK_MEMORY_MANAGED, size);
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
  return api([&] {
    result(pointer) = nullptr;
    *pointer = allocate(find_stream(stream)->device, IK_MEMORY_DEVICE, size);
  });
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
  return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) {
  if (flags >= 2 * cudaHostAllocWriteCombined) return record(cudaErrorInvalidValue, "the flags are unknown");
  return allocate_into(pointer, IK_MEMORY_PINNED, size, flags);
}

cudaError_t cudaFree(void* pointer) {
  return api([&] {
    if (pointer != nullptr) return free_memory(pointer, Freeing::device_or_managed);
    current_device();  // programs free nothing so as to start the driver
  });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  const cudaError_t error = api([&] { find_stream(stream); });
  return error != cudaSuccess ? error : cudaFree(pointer);
}

cudaError_t cudaFreeHost(void* pointer) {
  return api([&] {
    if (pointer != nullptr) free_memory(pointer, Freeing::pinned);
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags) {
  return api([&] {
    require(flags < 2 * cudaHostRegisterReadOnly, cudaErrorInvalidValue, "the flags are unknown");
    require((flags & cudaHostRegisterIoMemory) == 0, cudaErrorNotSupported,
            "I/O memory cannot be registered");
    register_memory(pointer, size, flags);
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api([&] { free_memory(pointer, Freeing::registered); });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return api([&] {
    const ik_memory_info memory = memory_at(on_host);
    require(flags == 0 && memory.kind != IK_MEMORY_UNKNOWN && memory.kind != IK_MEMORY_DEVICE,
            cudaErrorInvalidValue, "the memory is not pinned, or the flags are unknown");
    result(on_device) = in_kernels(memory, on_host);
    require(*on_device != nullptr, cudaErrorNotSupported, "this device cannot map the host's memory");
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* pointer) {
  return api([&] {
    const ik_memory_info memory = memory_at(pointer);
    require(memory.kind == IK_MEMORY_PINNED || memory.kind == IK_MEMORY_REGISTERED, cudaErrorInvalidValue,
            "the memory is not pinned");
    result(flags) = flags_of(memory.start);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api([&] {
    const ik_memory_info memory = memory_at(pointer);
    void* const given = const_cast<void*>(pointer);
    result(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, given};
    if (memory.kind == IK_MEMORY_UNKNOWN) return;
    const cudaMemoryType type = memory.kind == IK_MEMORY_DEVICE    ? cudaMemoryTypeDevice
                                : memory.kind == IK_MEMORY_MANAGED ? cudaMemoryTypeManaged
                                                                   : cudaMemoryTypeHost;
    *attributes = {type, device_of(memory.device).number, in_kernels(memory, pointer),
                   type == cudaMemoryTypeDevice ? nullptr : given};
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return api([&] {
    const Device& device = working_device();
    if (available != nullptr) *available = device.fact(IK_FACT_FREE_BYTES);
    if (total != nullptr) *total = device.properties.totalGlobalMem;
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device, cudaStream_t stream) {
  return api([&] {
    find_stream(stream);
    if (device != cudaCpuDeviceId) device_numbered(device);
    require_managed(pointer, size);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise /*advice*/, int /*device*/) {
  return api([&] { require_managed(pointer, size); });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size, unsigned /*flags*/) {
  return api([&] {
    find_stream(stream);
    require_managed(pointer, size);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return api([&] { result(pool) = reinterpret_cast<cudaMemPool_t>(&device_numbered(device)); });
}

// Freed memory is always pooled, so the one attribute is a hint.
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return api([&] {
    require(pool != nullptr && attribute == cudaMemPoolAttrReleaseThreshold && value != nullptr,
            cudaErrorInvalidValue);
  });
}
