#include "runtime/make_kernel.hpp"

#include "passes/passes.hpp"
#include "passes/pipeline.hpp"
#include "runtime/checked_kernel.hpp"
#include "runtime/proven_variants.hpp"
#include "runtime/variables.hpp"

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

}  // namespace

std::unique_ptr<ik_kernel> make_kernel(const ik_module& module, std::string_view name, bool has_checks) {
  const ir::Module& source = module.module;
  const ir::Function& function = source.kernel(name);
  std::unique_ptr<ik_kernel> made = make_lowered(module, source, function);
  if (has_checks) made->checked = std::make_unique<CheckedKernel>(module, name);
  if (!made->needs.warps) return made;
  ir::Module checked{source.files, source.data, {}, source.variables, source.messages};
  ir::Function inlined = function;
  passes::inline_calls(source, inlined);
  if (passes::check_warp_meetings(checked, inlined))
    made->for_emulated_warps = make_lowered(module, checked, inlined);
  return made;
}

std::unique_ptr<ik_module> prepared_copy(const ik_module& module, std::string_view name) {
  const ir::Module& source = module.module;
  auto copy = std::make_unique<ik_module>();
  copy->module = {source.files, source.data, {}, source.variables, source.messages};
  ir::Function& kernel = copy->module.functions.emplace_back(passes::prepare(source, name).kernel);
  // Its products have been fused, and a second round could fuse others.
  if (kernel.mode == ir::FloatMode::fused) kernel.mode = ir::FloatMode::exact;
  for (std::size_t i = 0; i < source.variables.size(); ++i) copy->arrays.push_back(variable_array(module, i));
  return copy;
}

}  // namespace isokern::runtime
