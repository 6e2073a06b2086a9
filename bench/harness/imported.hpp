// The kernels of a workload's nvcc.cu, built by `isokern compile` instead.
#pragma once

#include <isokern/cuda_kernel.hpp>

#include "harness/contest.hpp"

namespace bench {

// As cuda.cuh launches them. The groups that stride are as many as it gives an H100.
inline ik::Grid one_item_each(std::size_t items) { return ik::Grid(items).in_groups_of(256); }
inline ik::Grid striding() { return ik::groups(32 * 132, 256); }
inline ik::Grid one_item_each(std::size_t rows, std::size_t columns) {
  return ik::Grid(ik::Shape<2>{rows, columns}).in_groups_of({8, 32});
}

// `name` is the end of the kernel's. The arguments must last until run() returns.
template <class Signature, class... Arguments>
void add_imported(Contest& contest, const Outputs& outputs, const std::string& folder,
                  const std::string& name, const ik::Grid& grid, Arguments&... arguments) {
  if (!contest.takes_imported()) return;
  const ik::Module module =
      ik::Module::load(std::filesystem::read_symlink("/proc/self/exe").replace_filename(folder + ".ikm"));
  for (const std::string& whole_name : module.kernel_names()) {
    if (!whole_name.ends_with("::" + name)) continue;
    const ik::CudaKernel<Signature> kernel(module, whole_name);
    return contest.add_imported(outputs, name,
                                [kernel, grid, &arguments...] { kernel.launch(grid, arguments...); });
  }
  throw std::runtime_error(folder + " has no kernel " + name);
}

}  // namespace bench
