// `interp`: runs each instruction over a block of lanes. It needs no library and makes no machine code.
#include <cstring>

#include "backends/backends.hpp"
#include "backends/common/table.hpp"
#include "backends/common/variants.hpp"
#include "backends/interp/emitter.hpp"
#include "ir/print.hpp"
#include "platform/text.hpp"

namespace isokern::backends {
namespace interp {
namespace {

struct Device {
  static std::uint32_t count() { return 1; }

  Device(std::uint32_t /*ordinal*/, ik_device_info& info) {
    info.description = description.c_str();
    info.usable = info.same_bits = 1;
    info.group_items = ir::limits::group_items;
    info.shared_bytes = host_shared_bytes;
  }

  platform::VectorLevel level = chosen_vector_level();
  std::string description = format("$, $, interpreted", platform::processor_name(), name_of(level));
};

passes::VectorShape shape_for(const passes::Program& program, passes::GroupShape group) {
  passes::VectorShape shape = passes::choose_vector_shape(program, group, block_lanes, chunk_lanes);
  shape.has_masked_atomics = true;
  return shape;
}

class Variant {
 public:
  Variant(const passes::Program& program, passes::LaunchFacts facts, passes::GroupShape group,
          platform::VectorLevel level) {
    const passes::VectorShape shape = shape_for(program, group);
    passes::VectorProgram lowered = passes::lower_to_vectors(program, facts, shape, platform::has_fma(level));
    std::vector<const void*> addresses;
    for (const ir::Data& data : lowered.module.data) {
      tables_.emplace_back(data.bytes.size() / sizeof(Aligned) + 1);
      addresses.push_back(std::memcpy(tables_.back().data(), data.bytes.data(), data.bytes.size()));
    }
    if (lowered.full) full_ = emit(*std::move(lowered.full), addresses, level);
    if (lowered.partial) partial_ = emit(*std::move(lowered.partial), addresses, level);
    chunks_ = shape.width / chunk_lanes;
    code_ = {run_row, this, lowered.grid_step, std::max(full_.register_bytes, partial_.register_bytes),
             items_worth_a_task(program.kernel, 3)};
  }
  Variant(const Variant&) = delete;
  Variant& operator=(const Variant&) = delete;
  ~Variant() = default;

  const HostCode& code() const { return code_; }

 private:
  struct alignas(ir::limits::alignment) Aligned {
    std::array<char, ir::limits::alignment> bytes;
  };

  static void run_steps(const std::vector<Step>& steps, const Frame& frame) {
    for (const Step* step = steps.data(); step != nullptr;) step = step->run(step, frame);
  }

  static void run_row(const void* parameters, const RowSpan* span, void* scratch, const void* context) {
    const auto& self = *static_cast<const Variant*>(context);
    Frame frame{static_cast<char*>(scratch), self.chunks_, static_cast<const char*>(parameters), *span};
    std::uint64_t& x = frame.span.first[0];
    const auto run_while = [&](const Bytecode& version, std::uint64_t needed) {
      if (version.body.empty() || x + needed > span->end) return;
      run_steps(version.setup, frame);
      for (; x + needed <= span->end; x += self.code_.grid_step) run_steps(version.body, frame);
    };
    run_while(self.full_, self.code_.grid_step);
    frame.chunks = std::min<std::size_t>(frame.chunks, (span->end - x + chunk_lanes - 1) / chunk_lanes);
    run_while(self.partial_, 1);
  }

  std::vector<std::vector<Aligned>> tables_;
  Bytecode full_, partial_;
  std::size_t chunks_ = 0;
  HostCode code_;
};

class Kernel {
 public:
  Kernel(const Device& device, passes::Program program)
      : level_(device.level), program_(std::move(program)), finder_(program_.kernel) {}

  void launch(const ik_backend_launch& launch) {
    const std::pair key{finder_.facts_of(launch), passes::group_of(launch)};
    launch_on_host(
        variants_.get(key, [&] { return Variant(program_, key.first, key.second, level_); }).code(), launch);
  }

  static std::string show(const passes::Program& program) {
    const passes::VectorShape shape = shape_for(program, passes::usual_group(program.kernel));
    const passes::VectorProgram lowered =
        passes::lower_to_vectors(program, {}, shape, platform::has_fma(chosen_vector_level()));
    const std::optional<ir::Function>& version = lowered.full ? lowered.full : lowered.partial;
    return format("# For $ adjacent work items:\n$", shape.step,
                  version ? ir::print(lowered.module, *version) : "");
  }

 private:
  platform::VectorLevel level_;
  passes::Program program_;
  passes::FactFinder finder_;
  Variants<std::pair<passes::LaunchFacts, passes::GroupShape>, Variant> variants_;
};

}  // namespace
}  // namespace interp

const ik_backend& interp_table() {
  static constexpr ik_backend table = make_table<interp::Device, interp::Kernel>("interp");
  return table;
}

}  // namespace isokern::backends
