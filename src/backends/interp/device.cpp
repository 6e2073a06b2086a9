// `interp`: runs each instruction over a block of lanes. It needs no library and makes no machine code.
#include <cstring>

#include "backends/backends.hpp"
#include "backends/common/table.hpp"
#include "backends/interp/emitter.hpp"
#include "ir/print.hpp"
#include "platform/lazy.hpp"
#include "platform/text.hpp"

namespace isokern::backends {
namespace interp {
namespace {

struct Device {
  static std::uint32_t count() { return 1; }

  Device(std::uint32_t /*ordinal*/, ik_device_info& info) {
    info.description = description.c_str();
    info.usable = info.same_bits = 1;
  }

  platform::VectorLevel level = chosen_vector_level();
  std::string description = format("$, $, interpreted", platform::processor_name(), name_of(level));
};

class Variant {
 public:
  Variant(const passes::Program& program, passes::LaunchFacts facts, platform::VectorLevel level) {
    const passes::VectorProgram lowered =
        passes::lower_to_vectors(program, facts, block_lanes, platform::has_fma(level));
    std::vector<const void*> addresses;
    for (const ir::Data& data : lowered.module.data) {
      tables_.emplace_back(data.bytes.size() / sizeof(Aligned) + 1);
      addresses.push_back(std::memcpy(tables_.back().data(), data.bytes.data(), data.bytes.size()));
    }
    full_ = emit(lowered.full, addresses, level);
    partial_ = emit(lowered.partial, addresses, level);
    code_ = {run_row, this, block_lanes, std::max(full_.register_bytes, partial_.register_bytes),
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
    Frame frame{static_cast<char*>(scratch), block_lanes / chunk_lanes, static_cast<const char*>(parameters),
                *span};
    std::uint64_t& x = frame.span.first[0];
    if (span->end - x >= block_lanes) run_steps(self.full_.setup, frame);
    for (; span->end - x >= block_lanes; x += block_lanes) run_steps(self.full_.body, frame);
    if (x == span->end) return;
    frame.chunks = (span->end - x + chunk_lanes - 1) / chunk_lanes;
    run_steps(self.partial_.setup, frame);
    run_steps(self.partial_.body, frame);
  }

  std::vector<std::vector<Aligned>> tables_;
  Bytecode full_, partial_;
  HostCode code_;
};

class Kernel {
 public:
  Kernel(const Device& device, passes::Program program)
      : level_(device.level), program_(std::move(program)), finder_(program_.kernel) {}

  void launch(const ik_backend_launch& launch) {
    const passes::LaunchFacts facts = finder_.facts_of(launch);
    launch_on_host(variants_[facts.number()].get([&] { return Variant(program_, facts, level_); }).code(),
                   launch);
  }

  static std::string show(passes::Program program) {
    const passes::VectorProgram lowered = passes::lower_to_vectors(std::move(program), {}, block_lanes,
                                                                   platform::has_fma(chosen_vector_level()));
    return format("# For $ adjacent work items:\n$", block_lanes, ir::print(lowered.module, lowered.full));
  }

 private:
  platform::VectorLevel level_;
  passes::Program program_;
  passes::FactFinder finder_;
  std::array<Lazy<Variant>, passes::LaunchFacts::combinations> variants_;
};

}  // namespace
}  // namespace interp

const ik_backend& interp_table() {
  static constexpr ik_backend table = make_table<interp::Device, interp::Kernel>("interp");
  return table;
}

}  // namespace isokern::backends
