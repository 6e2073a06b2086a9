#pragma once

#include <functional>
#include <memory>
#include <span>

#include "passes/checks.hpp"
#include "runtime/devices.hpp"

namespace isokern::runtime {

// Whether ISOKERN_CHECK is on. Throws for a value that is not 0 or 1.
bool checks_are_on();

// What runs in a kernel's place under ISOKERN_CHECK.
class CheckedKernel {
 public:
  using Make = std::function<std::unique_ptr<ik_kernel>(const ir::Module&, const ir::Function&)>;

  CheckedKernel(const ir::Module& source, const ir::Function& function, const Make& make);
  CheckedKernel(const CheckedKernel&) = delete;
  CheckedKernel& operator=(const CheckedKernel&) = delete;
  ~CheckedKernel();

  struct Launch {
    ik_kernel* kernel = nullptr;
    ik_grid grid{};
    std::vector<std::int64_t> added;  // what the last arguments point to
    std::vector<ik_argument> arguments;
  };
  // There must be one argument for each of the original's parameters.
  Launch prepare(const ik_device& device, const ik_grid& grid, std::span<const ik_argument> arguments) const;

 private:
  std::unique_ptr<ik_kernel> with_bounds_, with_sharing_;
  passes::SharingRecords records_;
};

}  // namespace isokern::runtime
