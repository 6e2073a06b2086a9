#pragma once

#include <memory>
#include <span>

#include "passes/checks.hpp"
#include "platform/lazy.hpp"
#include "runtime/kernel.hpp"

namespace isokern::runtime {

// Whether ISOKERN_CHECK is on. Throws for a value that is not 0 or 1.
bool checks_are_on();

// What runs in a kernel's place under ISOKERN_CHECK.
class CheckedKernel {
 public:
  CheckedKernel(const ik_module& module, std::string_view name);

  struct Launch {
    ik_kernel* kernel = nullptr;
    ik_grid grid{};
    std::vector<std::int64_t> added;  // what the last arguments point to
    std::vector<ik_argument> arguments;
  };
  // The grid has passed check_grid, and there is one argument for each of the original's parameters.
  Launch prepare(const ik_device& device, const ik_grid& grid, std::span<const ik_argument> arguments);

 private:
  struct Sharing {
    passes::SharingRecords records;
    std::unique_ptr<ik_kernel> kernel;
  };

  std::unique_ptr<ik_module> module_;  // with the checks of bounds
  std::unique_ptr<ik_kernel> with_bounds_;
  Lazy<Sharing> with_sharing_;  // only the interpreter runs it
};

}  // namespace isokern::runtime
