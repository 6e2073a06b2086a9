// Launches, and the functions that describe kernels.
#include <cstdio>
#include <cstring>

#include "cuda_occupancy.h"
#include "modules.hpp"
#include "streams.hpp"

using namespace isokern::cudart;

namespace {

using Extents = std::array<unsigned, 3>;

struct Configuration {
  Extents grid, block;
  std::size_t shared_bytes;
  cudaStream_t stream;
};

// A stack, because a launch's arguments may launch. It has no destructor, so static destructors can launch.
thread_local std::array<Configuration, 16> configurations;
thread_local std::size_t configuration_count = 0;

Extents extents_of(dim3 size) { return {size.x, size.y, size.z}; }

ik_grid grid_for(const cudaDeviceProp& device, const Kernel& kernel, const Configuration& wanted) {
  ik_grid grid{};
  grid.rank = 3;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t blocks = wanted.grid[axis], across = wanted.block[axis];
    require(blocks >= 1 && blocks <= device.maxGridSize[axis], cudaErrorInvalidConfiguration,
            "the grid is empty, or beyond the device's maxGridSize");
    require(across >= 1 && across <= device.maxThreadsDim[axis], cudaErrorInvalidConfiguration,
            "the block is empty, or beyond the device's maxThreadsDim");
    grid.size[axis] = blocks * across;
    grid.group[axis] = wanted.block[axis];
  }
  const auto threads = static_cast<int>(grid.group[0] * grid.group[1] * grid.group[2]);
  require(threads <= device.maxThreadsPerBlock, cudaErrorInvalidConfiguration,
          "the block has more threads than the device's maxThreadsPerBlock");
  require(threads <= kernel.most_threads, cudaErrorInvalidValue,
          "the block is beyond the kernel's __launch_bounds__");
  require(wanted.shared_bytes <= static_cast<std::size_t>(kernel.most_dynamic_shared_bytes),
          cudaErrorInvalidValue,
          "the dynamic shared memory is more than the kernel's maxDynamicSharedSizeBytes");
  // Unlike Isokern, CUDA lets a kernel name dynamic shared memory that it is not given.
  if (kernel.uses_dynamic_shared)
    grid.shared_bytes = std::max(static_cast<std::uint32_t>(wanted.shared_bytes), 1U);
  return grid;
}

ik_argument address_in(const void* argument, std::size_t offset = 0) {
  const void* address = nullptr;
  std::memcpy(static_cast<void*>(&address), static_cast<const char*>(argument) + offset, sizeof address);
  return {nullptr, address, IK_ARGUMENT_IS_ADDRESS};
}

std::vector<ik_argument> arguments_for(const Kernel& kernel, void* const* given) {
  std::vector<ik_argument> arguments;
  arguments.reserve(kernel.parameters.size() + kernel.inner_pointers.size());
  for (const ik_parameter& parameter : kernel.parameters) {
    const void* value = given != nullptr ? given[arguments.size()] : nullptr;
    require(value != nullptr, cudaErrorInvalidValue, "an argument is missing");
    arguments.push_back(parameter.type == IK_PTR_GLOBAL ? address_in(value)
                                                        : ik_argument{nullptr, value, parameter.size});
  }
  for (const auto [parameter, offset] : kernel.inner_pointers)
    arguments.push_back(address_in(given[parameter], offset));
  return arguments;
}

void handle_failure(Device& device, ik_status status) {
  const Error error = error_of(status);
  if (error.code() == cudaErrorAssert ||
      (status == IK_ERROR_KERNEL && !std::string_view(error.what()).starts_with("cannot launch"))) {
    // The kernel ran, and failed an assertion. As in CUDA, that prints, and the calls after the launch fail.
    std::fprintf(stderr, "%s\n", error.what());
    return device.break_with(Error(cudaErrorAssert, error.what()));
  }
  if (error.is_sticky()) {
    device.break_with(error);
  } else {
    note_refusal(error);
  }
  throw Error(error);
}

std::shared_ptr<Kernel> kernel_to_launch(Device& device, const void* entry) {
  try {
    return find_kernel(device, entry);
  } catch (const Error& error) {
    if (error.code() != cudaErrorInvalidDeviceFunction) note_refusal(error);
    throw;
  }
}

cudaFuncAttributes attributes_of(const Device& device, const Kernel& kernel) {
  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = kernel.static_shared_bytes;
  attributes.maxThreadsPerBlock = kernel.most_threads;
  attributes.ptxVersion = attributes.binaryVersion = 10 * device.properties.major + device.properties.minor;
  attributes.maxDynamicSharedSizeBytes = kernel.most_dynamic_shared_bytes;
  attributes.preferredShmemCarveout = kernel.carveout;
  return attributes;
}

}  // namespace

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  // An argument that throws leaves its configuration behind, so the oldest are forgotten.
  configurations[configuration_count++ % configurations.size()] = {extents_of(grid), extents_of(block),
                                                                   shared_bytes, stream};
  return 0;
}

// A kernel's stub on the host calls this, and then cudaLaunchKernel whatever the result.
extern "C" __attribute__((visibility("default"))) int isokern___cudaPopCallConfiguration(
    dim3* grid, dim3* block, size_t* shared_bytes, cudaStream_t* stream) {
  const bool is_missing = configuration_count == 0;
  const Configuration taken =
      is_missing ? Configuration{} : configurations[--configuration_count % configurations.size()];
  *grid = dim3(taken.grid[0], taken.grid[1], taken.grid[2]);
  *block = dim3(taken.block[0], taken.block[1], taken.block[2]);
  *shared_bytes = taken.shared_bytes;
  *stream = taken.stream;
  return is_missing ? cudaErrorMissingConfiguration : cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
  return api([&] {
    Device& device = working_device();
    const std::shared_ptr<Stream> chosen = find_stream(stream);
    require(&chosen->device == &device, cudaErrorInvalidResourceHandle, "the stream is of another device");
    const std::shared_ptr<Kernel> found = kernel_to_launch(device, kernel);
    ik_grid items =
        grid_for(device.properties, *found, {extents_of(grid), extents_of(block), shared_bytes, stream});
    const std::vector<ik_argument> all = arguments_for(*found, arguments);
    chosen->submit([&](ik_queue* queue) {
      items.queue = queue;
      const ik_status status =
          ik_launch(found->handle.get(), device.handle, &items, all.data(), all.size(), nullptr);
      if (status != IK_OK) handle_failure(device, status);
    });
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return api([&] {
    Device& device = working_device();
    result(attributes) = attributes_of(device, *find_kernel(device, kernel));
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return api([&] {
    Device& device = working_device();
    const std::shared_ptr<Kernel> found = find_kernel(device, kernel);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
      require(value >= 0 && found->static_shared_bytes + value <= device.properties.sharedMemPerBlockOptin,
              cudaErrorInvalidValue, "that is more than the device's sharedMemPerBlockOptin leaves");
      found->most_dynamic_shared_bytes = value;
    } else {
      require(attribute == cudaFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100,
              cudaErrorInvalidValue);
      found->carveout = value;
    }
  });
}

// A hint, so it is only checked.
cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
  return api([&] { find_kernel(working_device(), kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                          size_t shared_bytes) {
  return api([&] {
    Device& device = working_device();
    const cudaOccDeviceProp limits(device.properties);
    const cudaOccFuncAttributes needs(attributes_of(device, *find_kernel(device, kernel)));
    cudaOccResult fits{};
    require(cudaOccMaxActiveBlocksPerMultiprocessor(&fits, &limits, &needs, nullptr, block_size,
                                                    shared_bytes) == CUDA_OCC_SUCCESS,
            cudaErrorInvalidValue, "the block is empty");
    result(blocks) = fits.activeBlocksPerMultiprocessor;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int block_size, size_t shared_bytes,
                                                                   unsigned flags) {
  if (flags > cudaOccupancyDisableCachingOverride)
    return record(cudaErrorInvalidValue, "the flags are unknown");
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}
