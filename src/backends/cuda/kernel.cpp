// `cuda`: PTX through the driver.
#include <algorithm>

#include "backends/backends.hpp"
#include "backends/common/table.hpp"
#include "backends/common/variants.hpp"
#include "backends/cuda/device.hpp"
#include "backends/cuda/emitter.hpp"

namespace isokern::backends {
namespace cuda {
namespace {

using Extents = std::array<std::uint64_t, 3>;

constexpr std::uint64_t deepest_block = 64;

using ir::divide_up;

// Blocks are tiles, so that neighbouring rows share a cache. Where items loop for different times, a warp is
// a tile too, because items that are near each other tend to agree.
Extents choose_block(const Extents& threads, std::uint64_t block_threads, bool loops_diverge) {
  std::uint64_t left = block_threads;
  const auto take = [&](std::uint64_t wanted) {
    const std::uint64_t taken = std::min(left, std::bit_ceil(wanted));
    left /= taken;
    return taken;
  };
  Extents block{take(std::min<std::uint64_t>(threads[0], loops_diverge ? 8 : warp_size)), take(threads[1]),
                take(std::min(threads[2], deepest_block))};
  block[0] *= take(divide_up(threads[0], block[0]));
  return block;
}

class Kernel {
 public:
  Kernel(Device& device, passes::Program program) : device_(device), planner_(std::move(program)) {}

  void launch(const ik_backend_launch& launch) {
    const Specialisation specialisation = planner_.specialise(launch, device_.multiprocessors());
    const Variant& variant = variants_.get(specialisation, [&] { return compile(specialisation); });
    const auto [count, spacing] = variant.lanes;
    const Extents threads{divide_up(launch.grid[0], std::uint64_t{count} * spacing) * spacing, launch.grid[1],
                          launch.grid[2]};
    const Extents block = launch.group[0] != 0
                              ? Extents{launch.group[0], launch.group[1], launch.group[2]}
                              : choose_block(threads, variant.block_threads, planner_.loops_diverge());
    const auto shared_bytes = static_cast<unsigned>(variant.extra_shared_bytes + launch.shared_bytes);

    const Device::Current current(device_);
    GridPart part{{launch.grid[0], launch.grid[1], launch.grid[2]}, {}, {}, launch.shared_bytes};
    for (std::size_t axis = 0; axis < 3; ++axis) part.groups[axis] = divide_up(threads[axis], block[axis]);
    std::array<void*, 2> arguments{const_cast<void*>(launch.parameters), &part};
    const auto size = [&](std::size_t axis) { return static_cast<unsigned>(block[axis]); };
    const auto blocks = [&](std::size_t axis) {
      return static_cast<unsigned>(std::min(part.groups[axis] - part.first[axis], most_blocks[axis]));
    };
    do {
      device_.driver().check(
          device_.driver().LaunchKernel(variant.code->function, blocks(0), blocks(1), blocks(2), size(0),
                                        size(1), size(2), shared_bytes, current.stream(launch.queue),
                                        arguments.data(), nullptr),
          "launch a kernel");
    } while (advance(part));
  }

  static std::string show(passes::Program program) {
    const Specialisation usual{.facts = {}, .group = passes::usual_group(program.kernel)};
    return emit(Planner(std::move(program)).lower(usual, true)).ptx;
  }

 private:
  struct Variant {
    std::shared_ptr<const Device::Code> code;
    passes::Lanes lanes;
    unsigned block_threads;
    std::uint64_t extra_shared_bytes;
  };

  Variant compile(const Specialisation& specialisation) const {
    const ThreadProgram program = planner_.lower(specialisation, device_.is_volta());
    const Emitted emitted = emit(program);
    const std::string& name = planner_.kernel().name;
    Variant variant{device_.load(name, entry_name(name), emitted.ptx), program.lanes, program.block_threads,
                    emitted.extra_shared_bytes};
    if (ir::GroupNeeds(program.one_item).dynamic_shared || emitted.extra_shared_bytes != 0)
      device_.allow_shared_memory(*variant.code);
    return variant;
  }

  // Moves to the next part of a grid that has more blocks than one launch may. False after the last.
  static bool advance(GridPart& part) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      part.first[axis] += most_blocks[axis];
      if (part.first[axis] < part.groups[axis]) return true;
      part.first[axis] = 0;
    }
    return false;
  }

  Device& device_;
  Planner planner_;
  Variants<Specialisation, Variant> variants_;
};

}  // namespace
}  // namespace cuda

const ik_backend& cuda_table() {
  static constexpr ik_backend table = make_table<cuda::Device, cuda::Kernel>("cuda");
  return table;
}

}  // namespace isokern::backends
