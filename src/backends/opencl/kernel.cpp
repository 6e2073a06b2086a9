// `opencl`: OpenCL C 1.2 through any driver.
#include <algorithm>
#include <utility>

#include "backends/backends.hpp"
#include "backends/common/table.hpp"
#include "backends/common/variants.hpp"
#include "backends/opencl/device.hpp"
#include "platform/signal_handlers.hpp"

namespace isokern::backends {
namespace opencl {
namespace {

using Extents = std::array<std::size_t, 3>;

// Drivers count a launch's groups, and its items along an axis, in 32 bits. NVIDIA's takes 65,535 groups
// along y and z.
constexpr std::size_t most_items_along_axis = std::size_t{1} << 31, most_groups = INT32_MAX,
                      most_groups_down = 0xffff;

// The launch's parameters, and then a GridPart.
class Block {
 public:
  explicit Block(const ik_backend_launch& launch) : part_offset_(launch.parameters_size) {
    std::memcpy(bytes_.data(), launch.parameters, part_offset_);
  }

  // Leaves the offset in place of the address.
  Handle take_buffer(const Device& device, std::uint32_t at) {
    std::uint64_t address = 0;
    std::memcpy(&address, &bytes_[at], sizeof address);
    const Place place = device.place_of(address);
    std::memcpy(&bytes_[at], &place.offset, sizeof place.offset);
    return place.buffer;
  }

  void set(const GridPart& part) { std::memcpy(&bytes_[part_offset_], &part, sizeof part); }
  const void* data() const { return bytes_.data(); }
  std::size_t size() const { return part_offset_ + sizeof(GridPart); }

 private:
  std::array<char, ir::limits::parameter_bytes + sizeof(GridPart)> bytes_;
  std::size_t part_offset_;
};

class Kernel {
 public:
  Kernel(Device& device, passes::Program program)
      : device_(device), driver_(device.driver()), planner_(std::move(program), device.target()) {}

  void launch(const ik_backend_launch& launch) {
    const Specialisation specialisation = planner_.specialise(launch);
    const Variant& variant = variants_.get(specialisation, [&] { return compile(specialisation); });
    Device::Code& code = *variant.code;
    Block block(launch);

    const std::lock_guard lock(code.mutex);
    unsigned next = 1;
    for (const std::uint32_t offset : variant.signature.array_offsets)
      set_buffer(code, next++, block.take_buffer(device_, offset));
    if (code.tables) set_buffer(code, next++, code.tables.get());
    if (variant.signature.dynamic_shared) set(code, next, ir::round_up(launch.shared_bytes, 16), nullptr);
    // A CPU driver compiles some more at the first launch, on a thread that would crash if the program ended.
    std::optional<platform::SignalHandlersKept> while_compiling;
    if (!code.has_run && !device_.target().is_gpu) while_compiling.emplace();
    enqueue_parts(variant, launch, specialisation.shape, block);
    check(driver_.Flush(device_.queue()), "launch a kernel");
    if (while_compiling) device_.synchronize();
    code.has_run = true;
  }

  static std::string show(passes::Program program) {
    Specialisation specialisation;
    if (const passes::GroupShape group = passes::usual_group(program.kernel); group.items() != 0)
      specialisation = {.ragged = false, .shape = group};
    return emit(Planner(std::move(program), {}).lower(specialisation)).text;
  }

 private:
  struct Variant {
    std::shared_ptr<Device::Code> code;
    Signature signature;
  };

  Variant compile(const Specialisation& specialisation) const {
    const Source source = emit(planner_.lower(specialisation));
    return {device_.load(planner_.kernel().name, source), source.signature};
  }

  void set(const Device::Code& code, unsigned argument, std::size_t size, const void* bytes) const {
    check(driver_.SetKernelArg(code.kernel.get(), argument, size, bytes), "pass an argument to a kernel");
  }

  void set_buffer(const Device::Code& code, unsigned argument, Handle buffer) const {
    set(code, argument, sizeof buffer, static_cast<const void*>(&buffer));
  }

  void enqueue_parts(const Variant& variant, const ik_backend_launch& launch, passes::GroupShape shape,
                     Block& block) {
    const Extents group{shape.size[0], shape.size[1], shape.size[2]};
    Extents count{}, step{};
    std::size_t room = most_groups;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      count[axis] = ir::divide_up(launch.grid[axis], group[axis]);
      step[axis] =
          std::min({count[axis], room, axis == 0 ? most_items_along_axis / group[0] : most_groups_down});
      room /= step[axis];
    }
    GridPart part{{launch.grid[0], launch.grid[1], launch.grid[2]}, {}, launch.shared_bytes};
    do {
      Extents items{};
      for (std::size_t axis = 0; axis < 3; ++axis)
        items[axis] = std::min<std::size_t>(step[axis], count[axis] - part.first_group[axis]) * group[axis];
      block.set(part);
      enqueue(variant, block, items, group);
    } while (advance(part, count, step));
  }

  void enqueue(const Variant& variant, const Block& block, const Extents& items, const Extents& group) {
    // The driver keeps a buffer until the launches that use it have finished.
    const Owned copy =
        device_.read_only_copy(block.data(), variant.signature.block_is_buffer ? block.size() : 0);
    if (copy) {
      set_buffer(*variant.code, 0, copy.get());
    } else {
      set(*variant.code, 0, block.size(), block.data());
    }
    check(driver_.EnqueueNDRangeKernel(device_.queue(), variant.code->kernel.get(), 3, nullptr, items.data(),
                                       group.data(), 0, nullptr, nullptr),
          "launch a kernel");
  }

  // False after the last part.
  static bool advance(GridPart& part, const Extents& count, const Extents& step) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      part.first_group[axis] += step[axis];
      if (part.first_group[axis] < count[axis]) return true;
      part.first_group[axis] = 0;
    }
    return false;
  }

  Device& device_;
  const Driver& driver_;
  Planner planner_;
  Variants<Specialisation, Variant> variants_;
};

}  // namespace
}  // namespace opencl

const ik_backend& opencl_table() {
  static constexpr ik_backend table = make_table<opencl::Device, opencl::Kernel>("opencl");
  return table;
}

}  // namespace isokern::backends
