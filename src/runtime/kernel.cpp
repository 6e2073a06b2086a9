#include "runtime/kernel.hpp"

#include "ir/pointers.hpp"
#include "ir/print.hpp"
#include "passes/pipeline.hpp"
#include "platform/failure.hpp"
#include "runtime/checked_kernel.hpp"
#include "runtime/proven_variants.hpp"

using namespace isokern;

namespace {

std::vector<ik_parameter_info> describe_parameters(const ir::Function& kernel,
                                                   std::span<const ik_parameter_info> first) {
  const ir::Pointers pointers(kernel);
  std::vector<ik_parameter_info> described(first.begin(), first.end());
  for (const ir::Parameter& parameter : std::span(kernel.parameters).subspan(first.size())) {
    const ir::Type type = kernel.type(parameter.value);
    ik_parameter_info info{{static_cast<ik_type>(type), IK_VOID, size_of(type), size_of(type)}, 0, 0};
    if (is_pointer(type))
      info.parameter = {static_cast<ik_type>(type), static_cast<ik_type>(parameter.element), parameter.size,
                        parameter.alignment};
    if (type == ir::Type::global_pointer) {
      info.reads = pointers.use_of(parameter.value).read ? 1 : 0;
      info.writes = pointers.use_of(parameter.value).written ? 1 : 0;
    }
    described.push_back(info);
  }
  return described;
}

// Each kernel of a large module would otherwise print and parse all the others. Calls name functions by
// place.
std::string text_for(const ir::Module& module, const ir::Function& kernel) {
  if (ir::has_operation(kernel.body, ir::Op::call)) return ir::print(module);
  ir::Module alone{module.files, module.data, {}};
  alone.functions.push_back(kernel);
  return ir::print(alone);
}

}  // namespace

ik_kernel::ik_kernel(const ir::Module& module, const ir::Function& function, runtime::HiddenArrays added)
    : ik_kernel(module, function, passes::prepare(module, function.name).kernel, std::move(added), {}) {}

ik_kernel::ik_kernel(const ik_kernel& complete, const passes::LoweredKernel& lowered)
    : ik_kernel(
          lowered.module, lowered.module.functions[0], passes::prepare(lowered.module, complete.name).kernel,
          runtime::HiddenArrays(complete.hidden, lowered),
          std::span(complete.parameters).first(complete.user_parameter_count() + lowered.variables.size())) {}

ik_kernel::ik_kernel(const ir::Module& module, const ir::Function& function, const ir::Function& prepared,
                     runtime::HiddenArrays added, std::span<const ik_parameter_info> first_parameters)
    : name(function.name),
      module_text(text_for(module, function)),
      rank(function.rank),
      layout(function),
      parameters(describe_parameters(prepared, first_parameters)),
      needs(prepared),
      hidden(std::move(added)) {}

ik_kernel::~ik_kernel() {
  for (const Loaded& loaded : loaded_) loaded.device->backend->unload_kernel(loaded.handle);
}

const ik_kernel::Loaded* ik_kernel::find(const ik_device& device) const {
  const Loaded* loaded = newest_.load(std::memory_order_acquire);
  while (loaded != nullptr && loaded->device != &device) loaded = loaded->older;
  return loaded;
}

void* ik_kernel::on(const ik_device& device) {
  if (const Loaded* loaded = find(device)) return loaded->handle;
  const std::lock_guard lock(mutex_);
  if (const Loaded* loaded = find(device)) return loaded->handle;
  void* handle = nullptr;
  rethrow(device.backend->load_kernel(device.handle, module_text.data(), module_text.size(), name.c_str(),
                                      &handle));
  newest_.store(&loaded_.emplace_back(Loaded{&device, handle, newest_}), std::memory_order_release);
  return handle;
}
