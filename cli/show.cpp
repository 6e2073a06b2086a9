#include <iostream>

#include "commands.hpp"
#include "isokern/c/runtime.h"
#include "isokern/module.hpp"
#include "system.hpp"

namespace isokern::cli {

void show(const ShowOptions& options) {
  const bool shows_kernels = !options.backend.empty() || options.remarks;
  if (!shows_kernels && !options.kernel.empty())
    throw std::runtime_error("--kernel needs --backend or --remarks");
  const Module module = Module::load(path_of(options.path));
  if (!shows_kernels) {
    std::cout << module.text();
    return;
  }
  std::string text;
  for (const std::string& name :
       options.kernel.empty() ? module.kernel_names() : std::vector{options.kernel}) {
    const auto kernel = detail::create_kernel(module, name);
    if (!options.backend.empty())
      detail::check(ik_kernel_show(kernel.get(), options.backend.c_str(), detail::append_to_string, &text));
    if (options.remarks) detail::check(ik_kernel_remarks(kernel.get(), detail::append_to_string, &text));
  }
  std::cout << text;
}

}  // namespace isokern::cli
