#include <cstdlib>

#include "cuda/driver/driver.hpp"

using namespace fake_cuda;

namespace {

constexpr Dim3 largest_grid{0x7fff'ffff, 65'535, 65'535}, largest_block{1024, 1024, 64};
constexpr std::uint64_t most_block_threads = 1024;

bool is_within(const Dim3& size, const Dim3& largest) {
  return std::ranges::equal(size, largest,
                            [](unsigned extent, unsigned most) { return extent >= 1 && extent <= most; });
}

std::uint64_t volume(const Dim3& size) { return std::uint64_t{size[0]} * size[1] * size[2]; }

const Entry& find_entry(const Gpu& gpu, const void* function) {
  for (const Program& module : gpu.modules) {
    for (const auto& [name, entry] : module.entries) {
      if (&entry == function) return entry;
    }
  }
  throw Fault(invalid_handle, "the function is not loaded in the current context");
}

}  // namespace

int cuFuncGetAttribute(int* value, int attribute, void* function) {
  return serve([&] {
    find_entry(current_gpu(), function);
    require(attribute == 1, invalid_value, "only the size of static shared memory can be queried here");
    *value = 0;
  });
}

int cuFuncSetAttribute(void* function, int attribute, int value) {
  return serve([&] {
    find_entry(current_gpu(), function);
    require(attribute == 8 && value <= 96 << 10, invalid_value, "that attribute cannot be set so");
  });
}

int cuLaunchKernel(void* function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                   unsigned block_y, unsigned block_z, unsigned shared_bytes, void* stream, void** arguments,
                   void** extra) {
  return serve([&] {
    Gpu& gpu = current_gpu();
    Queue& queue = queue_of(stream);
    const Launch launch{&find_entry(gpu, function),  &gpu.memory, {grid_x, grid_y, grid_z},
                        {block_x, block_y, block_z}, {},          shared_bytes};
    require(is_within(launch.grid, largest_grid), invalid_value, "the grid is beyond CUDA's limits");
    require(is_within(launch.block, largest_block) && volume(launch.block) <= most_block_threads,
            invalid_value, "the block is beyond CUDA's limits");
    require(launch.entry->shared.size() + shared_bytes <= 96 << 10, invalid_value,
            "the block has too much shared memory");
    require(extra == nullptr, invalid_value, "`extra` is not emulated");
    ++gpu.counts.launches;
    gpu.counts.threads += volume(launch.grid) * volume(launch.block);
    if (std::getenv("FAKE_CUDA_SKIP_KERNELS") == nullptr) queue.launch(launch, arguments);
  });
}
