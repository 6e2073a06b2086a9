// The kernels of runtime.h.
#include "ir/module_handle.hpp"
#include "passes/passes.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/launch.hpp"
#include "runtime/proven_variants.hpp"

using namespace isokern;
using namespace isokern::runtime;

namespace {

// `source` is the owner's module, or a copy with more messages.
std::unique_ptr<ik_kernel> make_kernel(const ik_module& owner, const ir::Module& source,
                                       const ir::Function& function) {
  if (source.variables.empty() && source.messages.empty())
    return std::make_unique<ik_kernel>(source, function);
  const passes::LoweredKernel lowered = passes::lower_to_arrays(source, function);
  auto kernel =
      std::make_unique<ik_kernel>(lowered.module, lowered.module.functions[0], HiddenArrays(owner, lowered));
  if (!lowered.failures.empty())
    kernel->variants = std::make_unique<ProvenVariants>(*kernel, source, function);
  return kernel;
}

std::unique_ptr<ik_kernel> with_warp_meetings_checked(const ik_module& owner, ir::Function function) {
  const ir::Module& source = owner.module;
  ir::Module checked{source.files, source.data, {}, source.variables, source.messages};
  passes::inline_calls(source, function);
  return passes::check_warp_meetings(checked, function) ? make_kernel(owner, checked, function) : nullptr;
}

}  // namespace

ik_status ik_kernel_create(const ik_module* module, const char* name, ik_kernel** kernel) {
  return catching([&] {
    not_null(kernel, "the result");
    const ir::Module& source = not_null(module, "the module")->module;
    const ir::Function& function = source.kernel(not_null(name, "the name"));
    std::unique_ptr<ik_kernel> made = make_kernel(*module, source, function);
    if (made->needs.warps) made->for_emulated_warps = with_warp_meetings_checked(*module, function);
    *kernel = made.release();
  });
}

void ik_kernel_release(ik_kernel* kernel) { delete kernel; }

const ik_parameter_info* ik_kernel_parameter(const ik_kernel* kernel, size_t index) {
  return kernel != nullptr && index < kernel->user_parameter_count() ? &kernel->parameters[index] : nullptr;
}

ik_status ik_kernel_show(const ik_kernel* kernel, const char* backend, ik_sink sink, void* context) {
  return catching([&] {
    const std::string& text = not_null(kernel, "the kernel")->module_text;
    rethrow(find_backend(not_null(backend, "the back end"))
                .show(text.data(), text.size(), kernel->name.c_str(), not_null(sink, "the sink"), context));
  });
}

ik_status ik_launch(ik_kernel* kernel, ik_device* device, const ik_grid* grid, const ik_argument* arguments,
                    size_t argument_count, const ik_position* position) {
  return catching([&] {
    not_null(kernel, "the kernel");
    std::optional<Failure> of_item;
    try {
      ik_grid queued = *not_null(grid, "the grid");
      if (device == nullptr) {
        device = &current_device();
        if (queued.queue == nullptr) queued.queue = chosen_queue;
      }
      if (argument_count != 0) not_null(arguments, "the list of arguments");
      if (kernel->for_emulated_warps != nullptr && device->info.native_warps == 0)
        kernel = kernel->for_emulated_warps.get();
      if (kernel->variants != nullptr)
        kernel = &kernel->variants->choose(queued, {arguments, argument_count});
      if (kernel->hidden.count() == 0) return launch(*kernel, *device, queued, {arguments, argument_count});
      of_item = kernel->hidden.launch(*kernel, *device, queued, {arguments, argument_count});
    } catch (const Failure& failure) {
      const std::string place = position != nullptr && position->file != nullptr
                                    ? format("$:$: ", position->file, position->line)
                                    : "";
      throw Failure(failure.status(), format("$cannot launch kernel \"$\"$: $", place, kernel->name,
                                             device != nullptr ? " on " + device->name : "", failure.what()));
    }
    if (of_item) throw Failure(*of_item);
  });
}
