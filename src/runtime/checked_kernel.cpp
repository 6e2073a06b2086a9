#include "runtime/checked_kernel.hpp"

#include "passes/pipeline.hpp"
#include "platform/text.hpp"
#include "runtime/make_kernel.hpp"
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

std::unique_ptr<ik_kernel> finished(ik_module& checked) {
  ir::Function& kernel = checked.module.functions[0];
  passes::simplify(kernel);
  passes::remove_dead_code(kernel);
  return make_kernel(checked, kernel.name);
}

}  // namespace

bool checks_are_on() {
  const std::string value = setting("ISOKERN_CHECK").value_or("0");
  if (value != "0" && value != "1")
    throw Failure(IK_ERROR_ARGUMENT, format("ISOKERN_CHECK must be 0 or 1, and is \"$\"", value));
  return value == "1";
}

CheckedKernel::CheckedKernel(const ik_module& module, std::string_view name)
    : module_(prepared_copy(module, name)) {
  passes::check_bounds(module_->module, module_->module.functions[0]);
  with_bounds_ = finished(*module_);
}

CheckedKernel::Launch CheckedKernel::prepare(const ik_device& device, const ik_grid& grid,
                                             std::span<const ik_argument> arguments) {
  Launch launch{with_bounds_.get(), grid, {}, {arguments.begin(), arguments.end()}};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (with_bounds_->parameters[i].parameter.type != IK_PTR_GLOBAL) continue;
    for (const std::int64_t number : allocation_of(arguments[i])) launch.added.push_back(number);
  }
  if (with_bounds_->needs.groups && std::string_view(device.info.backend) == "interp") {
    const Sharing& sharing = with_sharing_.get([&] {
      ik_module changed{module_->module, module_->arrays};
      const passes::SharingRecords records =
          passes::check_sharing(changed.module, changed.module.functions[0]);
      return Sharing{records, finished(changed)};
    });
    launch.kernel = sharing.kernel.get();
    launch.grid.shared_bytes = static_cast<std::uint32_t>(sharing.records.dynamic_bytes(grid.shared_bytes));
    launch.added.push_back(grid.shared_bytes);
  }
  for (const std::int64_t& number : launch.added)
    launch.arguments.push_back({nullptr, &number, sizeof number});
  return launch;
}

}  // namespace isokern::runtime
