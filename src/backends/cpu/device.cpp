// `cpu`: explicit vectors across work items, compiled by libLLVM.
#include "backends/backends.hpp"
#include "backends/common/host_launch.hpp"
#include "backends/common/services.hpp"
#include "backends/common/table.hpp"
#include "backends/common/variants.hpp"
#include "backends/cpu/compiler.hpp"
#include "backends/cpu/emitter.hpp"
#include "backends/cpu/object_file.hpp"
#include "platform/text.hpp"

namespace isokern::backends {
namespace cpu {
namespace {

// An output this large will have left the cache before anything reads it.
constexpr std::uint64_t streaming_bytes = 32 << 20;

struct Device {
  static std::uint32_t count() { return 1; }

  Device(std::uint32_t /*ordinal*/, ik_device_info& info) {
    platform::CodeMemory(1).seal();  // some sandboxes forbid it
    info.description = description.c_str();
    info.usable = info.same_bits = 1;
    info.group_items = ir::limits::group_items;
    info.shared_bytes = host_shared_bytes;
  }

  platform::VectorLevel level = chosen_vector_level();
  Compiler compiler{Llvm::instance(), level};
  std::string description =
      format("$, $, $", platform::processor_name(), name_of(level), Llvm::instance().name);
};

// With AVX-512, a loop that carries more values than this is faster if it need not spill them.
constexpr std::size_t most_carried_in_pairs = 8;

// Usually two registers for each value, which hides the latency of a chain of operations.
unsigned choose_lane_count(const ir::Function& kernel, platform::VectorLevel level) {
  if (passes::find_walk_along_runs(kernel) != nullptr) return 1;
  unsigned doubles = 0, others = 0;
  std::size_t carried = 0;
  ir::for_each_instruction(kernel.body, [&](const ir::Instruction& instruction) {
    carried = std::max(carried, instruction.parameters.size());
    for (const ir::ValueId result : instruction.results) {
      if (kernel.type(result) == ir::Type::f64) ++doubles;
      if (kernel.type(result) == ir::Type::f32) ++others;
    }
  });
  const unsigned register_bytes = 16U << static_cast<unsigned>(level);
  const bool spills = level == platform::VectorLevel::avx512 && carried > most_carried_in_pairs;
  const unsigned registers = spills && !ir::GroupNeeds(kernel).groups ? 1 : 2;
  return registers * register_bytes / (doubles > others ? 8 : 4);
}

// As many as leave every thread a few steps of the grid.
unsigned choose_turns(const ik_backend_launch& launch) {
  const std::uint64_t vectors_each = launch.grid[0] / 32 / services().thread_count();
  return vectors_each >= 128 ? 32 : vectors_each >= 16 ? 8 : 1;
}

struct Specialisation {
  passes::LaunchFacts facts;
  passes::GroupShape group;
  bool streams_stores = true;
  unsigned turns = 1;
  bool prefetches_next_round = false;

  bool operator==(const Specialisation&) const = default;
};

Emitted translate(const passes::Program& program, const Specialisation& chosen, platform::VectorLevel level) {
  passes::VectorShape shape =
      passes::choose_vector_shape(program, chosen.group, choose_lane_count(program.kernel, level), 1);
  // Accesses with gaps need masks, which SSE lacks.
  if (level != platform::VectorLevel::baseline) shape.widest_gap = passes::widest_cheap_gap;
  shape.turns = chosen.turns;
  return emit(passes::lower_to_vectors(program, chosen.facts, shape, platform::has_fma(level)),
              {shape.width, chosen.streams_stores, chosen.prefetches_next_round,
               level == platform::VectorLevel::avx512});
}

class Kernel {
 public:
  Kernel(const Device& device, passes::Program program)
      : device_(device),
        program_(std::move(program)),
        finder_(program_.kernel),
        strides_(passes::strides_over_grid(program_.kernel)) {}

  void launch(const ik_backend_launch& launch) {
    // An item of a group usually stores several elements.
    const std::uint64_t bytes_per_item = launch.group[0] != 0 ? 64 : 8;
    const bool streams =
        launch.largest_array >= streaming_bytes &&
        (strides_ || launch.grid[0] * launch.grid[1] * launch.grid[2] >= streaming_bytes / bytes_per_item);
    // With only one round, the addresses would be past the arrays.
    const bool has_rounds = launch.largest_array / 16 >= launch.grid[0];
    const Specialisation chosen{finder_.facts_of(launch), passes::group_of(launch), streams,
                                strides_ ? choose_turns(launch) : 1, strides_ && streams && has_rounds};
    launch_on_host(variants_.get(chosen, [&] { return compile(chosen); }).code, launch);
  }

  static std::string show(const passes::Program& program) {
    return translate(program, {{}, passes::usual_group(program.kernel)}, chosen_vector_level()).source;
  }

 private:
  struct Variant {
    LoadedObject object;
    HostCode code;
  };

  Variant compile(const Specialisation& chosen) const {
    const Emitted emitted = translate(program_, chosen, device_.level);
    const std::string binary = compile_through_cache(
        program_.kernel.name, device_.compiler.identity() + "\n" + emitted.source,
        [&] { return device_.compiler.compile(emitted.source, emitted.has_many_loops); });
    LoadedObject object(binary, entry_name);
    const HostCode code{reinterpret_cast<decltype(HostCode::run)>(object.entry()), nullptr, emitted.grid_step,
                        emitted.scratch_bytes, items_worth_a_task(program_.kernel, 1)};
    return {std::move(object), code};
  }

  const Device& device_;
  passes::Program program_;
  passes::FactFinder finder_;
  bool strides_;
  Variants<Specialisation, Variant> variants_;
};

}  // namespace
}  // namespace cpu

const ik_backend& cpu_table() {
  static constexpr ik_backend table = make_table<cpu::Device, cpu::Kernel>("cpu");
  return table;
}

}  // namespace isokern::backends
