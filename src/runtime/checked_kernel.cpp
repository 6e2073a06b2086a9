#include "runtime/checked_kernel.hpp"

#include "passes/pipeline.hpp"
#include "platform/text.hpp"
#include "runtime/kernel.hpp"
#include "runtime/plain_memory.hpp"
#include "runtime/settings.hpp"

namespace isokern::runtime {
namespace {

// The place of the pointer in its allocation, and the size of that.
std::array<std::int64_t, 2> allocation_of(const ik_argument& argument) {
  if (argument.array != nullptr) return {0, static_cast<std::int64_t>(argument.array->size)};
  const std::uint64_t address = address_of(argument.bytes);
  if (address == 0) return {0, 0};
  const PlainMemory memory = find_plain_memory(address);
  if (memory.kind == IK_MEMORY_UNKNOWN) return {passes::unknown_place, passes::unknown_size};
  return {static_cast<std::int64_t>(address - memory.start), static_cast<std::int64_t>(memory.size)};
}

}  // namespace

bool checks_are_on() {
  const std::string value = setting("ISOKERN_CHECK").value_or("0");
  if (value != "0" && value != "1")
    throw Failure(IK_ERROR_ARGUMENT, format("ISOKERN_CHECK must be 0 or 1, and is \"$\"", value));
  return value == "1";
}

CheckedKernel::CheckedKernel(const ir::Module& source, const ir::Function& function, const Make& make) {
  // Only what is left of it touches memory.
  ir::Function kernel = passes::prepare(source, function.name).kernel;
  // Its products have been fused, and a second round could fuse others.
  if (kernel.mode == ir::FloatMode::fused) kernel.mode = ir::FloatMode::exact;
  ir::Module module{source.files, source.data, {}, source.variables, source.messages};
  const auto finish = [&] {
    passes::simplify(kernel);
    passes::remove_dead_code(kernel);
    module.functions = {kernel};
    return make(module, module.functions[0]);
  };
  const bool has_groups = ir::GroupNeeds(kernel).groups;
  passes::check_bounds(module, kernel);
  with_bounds_ = finish();
  if (!has_groups) return;
  records_ = passes::check_sharing(module, kernel);
  with_sharing_ = finish();
  for (ik_kernel* version : {with_sharing_.get(), with_sharing_->for_emulated_warps.get()}) {
    if (version != nullptr) version->may_exceed_shared_limit = true;
  }
}

CheckedKernel::~CheckedKernel() = default;

CheckedKernel::Launch CheckedKernel::prepare(const ik_device& device, const ik_grid& grid,
                                             std::span<const ik_argument> arguments) const {
  Launch launch{with_bounds_.get(), grid, {}, {arguments.begin(), arguments.end()}};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (with_bounds_->parameters[i].parameter.type != IK_PTR_GLOBAL) continue;
    for (const std::int64_t number : allocation_of(arguments[i])) launch.added.push_back(number);
  }
  // A launch that the original would refuse is left to be refused.
  const ir::GroupNeeds& needs = with_bounds_->needs;
  const bool fits = needs.shared_bytes + grid.shared_bytes <= device.info.shared_bytes &&
                    (!needs.dynamic_shared || grid.shared_bytes != 0);
  if (with_sharing_ != nullptr && std::string_view(device.info.backend) == "interp" && fits) {
    launch.kernel = with_sharing_.get();
    launch.grid.shared_bytes = static_cast<std::uint32_t>(records_.dynamic_bytes(grid.shared_bytes));
    launch.added.push_back(grid.shared_bytes);
  }
  for (const std::int64_t& number : launch.added)
    launch.arguments.push_back({nullptr, &number, sizeof number});
  return launch;
}

}  // namespace isokern::runtime
