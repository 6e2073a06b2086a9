#include "runtime/make_kernel.hpp"

#include "passes/passes.hpp"
#include "runtime/checked_kernel.hpp"
#include "runtime/proven_variants.hpp"

namespace isokern::runtime {
namespace {

// `source` is the owner's module, or a copy with more messages.
std::unique_ptr<ik_kernel> make_lowered(const ik_module& owner, const ir::Module& source,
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

std::unique_ptr<ik_kernel> make_for_any_warps(const ik_module& owner, const ir::Module& source,
                                              const ir::Function& function) {
  std::unique_ptr<ik_kernel> made = make_lowered(owner, source, function);
  if (!made->needs.warps) return made;
  ir::Module checked{source.files, source.data, {}, source.variables, source.messages};
  ir::Function inlined = function;
  passes::inline_calls(source, inlined);
  if (passes::check_warp_meetings(checked, inlined))
    made->for_emulated_warps = make_lowered(owner, checked, inlined);
  return made;
}

}  // namespace

std::unique_ptr<ik_kernel> make_kernel(const ik_module& module, std::string_view name, bool has_checks) {
  const ir::Function& function = module.module.kernel(name);
  const auto make = [&](const ir::Module& source, const ir::Function& version) {
    return make_for_any_warps(module, source, version);
  };
  std::unique_ptr<ik_kernel> made = make(module.module, function);
  if (has_checks) made->checked = std::make_unique<CheckedKernel>(module.module, function, make);
  return made;
}

}  // namespace isokern::runtime
