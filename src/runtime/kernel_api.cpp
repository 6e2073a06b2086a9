// The kernels of runtime.h.
#include "runtime/kernel_api.hpp"

#include "ir/parse.hpp"
#include "passes/remarks.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"
#include "runtime/check_grid.hpp"
#include "runtime/checked_kernel.hpp"
#include "runtime/launch.hpp"
#include "runtime/make_kernel.hpp"
#include "runtime/proven_variants.hpp"

using namespace isokern;
using namespace isokern::runtime;

namespace {

ik_kernel& for_warps_of(const ik_device& device, ik_kernel& kernel) {
  return kernel.for_emulated_warps != nullptr && device.info.native_warps == 0 ? *kernel.for_emulated_warps
                                                                               : kernel;
}

// Gives the error of an item, if any.
std::optional<Failure> launch_variant(ik_kernel* kernel, const ik_device& device, const ik_grid& grid,
                                      std::span<const ik_argument> arguments, PlaceInGrid place) {
  kernel = &for_warps_of(device, *kernel);
  if (kernel->variants != nullptr) kernel = &kernel->variants->choose(grid, arguments);
  if (kernel->hidden.count() != 0) return kernel->hidden.launch(*kernel, device, grid, arguments, place);
  launch(*kernel, device, grid, arguments);
  return std::nullopt;
}

}  // namespace

std::optional<Failure> runtime::launch_best_variant(ik_kernel& kernel, const ik_device& device,
                                                    const ik_grid& grid,
                                                    std::span<const ik_argument> arguments,
                                                    PlaceInGrid place) {
  check_grid(for_warps_of(device, kernel), device, grid);
  if (kernel.checked == nullptr || arguments.size() != kernel.user_parameter_count())
    return launch_variant(&kernel, device, grid, arguments, place);
  const CheckedKernel::Launch checked = kernel.checked->prepare(device, grid, arguments);
  return launch_variant(checked.kernel, device, checked.grid, checked.arguments, place);
}

Failure runtime::launch_failure(const ik_kernel& kernel, const ik_device* device, const ik_position* position,
                                const Failure& failure) {
  const std::string place =
      position != nullptr && position->file != nullptr ? format("$:$: ", position->file, position->line) : "";
  return {failure.status(), format("$cannot launch kernel \"$\"$: $", place, kernel.name,
                                   device != nullptr ? " on " + device->name : "", failure.what())};
}

ik_status ik_kernel_create(const ik_module* module, const char* name, ik_kernel** kernel) {
  return catching([&] {
    not_null(kernel, "the result");
    *kernel =
        make_kernel(*not_null(module, "the module"), not_null(name, "the name"), checks_are_on()).release();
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

ik_status ik_kernel_remarks(const ik_kernel* kernel, ik_sink sink, void* context) {
  return catching([&] {
    const ir::Module module = ir::parse(not_null(kernel, "the kernel")->module_text, "module");
    const std::string text = passes::remarks(passes::prepare(module, kernel->name));
    not_null(sink, "the sink")(context, text.data(), text.size());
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
      of_item = launch_best_variant(*kernel, *device, queued, {arguments, argument_count});
    } catch (const Failure& failure) {
      throw launch_failure(*kernel, device, position, failure);
    }
    if (of_item) throw Failure(*of_item);
  });
}
