#include <iostream>

#include "commands.hpp"
#include "isokern/c/runtime.h"
#include "isokern/module.hpp"
#include "system.hpp"

namespace isokern::cli {

void show(const ShowOptions& options) {
  const Module module = Module::load(path_of(options.path));
  std::string text = options.backend.empty() ? module.text() : "";
  if (!options.backend.empty()) {
    for (const std::string& name :
         options.kernel.empty() ? module.kernel_names() : std::vector{options.kernel}) {
      ik_kernel* kernel = nullptr;
      detail::check(ik_kernel_create(module.handle(), name.c_str(), &kernel));
      const std::unique_ptr<ik_kernel, decltype(&ik_kernel_release)> owned(kernel, ik_kernel_release);
      detail::check(ik_kernel_show(kernel, options.backend.c_str(), detail::append_to_string, &text));
    }
  }
  std::cout << text;
}

}  // namespace isokern::cli
