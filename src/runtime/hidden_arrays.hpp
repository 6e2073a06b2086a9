#pragma once

#include <optional>
#include <span>

#include "ir/module_handle.hpp"
#include "isokern/c/runtime.h"
#include "passes/lower_to_arrays.hpp"
#include "platform/failure.hpp"

namespace isokern::runtime {

// For a launch that is some rows of a larger grid, whose items the errors name.
struct PlaceInGrid {
  std::uint64_t first_row = 0;
  std::uint64_t rows = 0;  // of the larger grid, or 0 if there is none
};

// What a kernel takes besides its user's arguments: its variables, and the buffers for its messages.
class HiddenArrays {
 public:
  HiddenArrays() = default;
  HiddenArrays(const ik_module& module, const passes::LoweredKernel& lowered);
  // For a variant that has the same variables.
  HiddenArrays(const HiddenArrays& complete, const passes::LoweredKernel& lowered);

  std::size_t count() const {
    return variables_.size() + (has_messages() ? 1 : 0) + (prints_.empty() ? 0 : 1);
  }

  // If the kernel has messages, this waits for it and prints them. Gives the error of an item, if any.
  std::optional<Failure> launch(ik_kernel& kernel, const ik_device& device, const ik_grid& grid,
                                std::span<const ik_argument> arguments, PlaceInGrid place) const;

 private:
  struct Variable {
    std::string name;
    std::shared_ptr<ik_array> array;
  };

  class StatusPool;

  explicit HiddenArrays(const passes::LoweredKernel& lowered);

  bool has_messages() const { return !prints_.empty() || !failures_.empty(); }
  std::string printed_text(std::span<const std::uint64_t> log) const;
  std::optional<Failure> first_failure(std::span<const std::uint64_t> status, const ik_device& device,
                                       const ik_grid& grid, PlaceInGrid place) const;

  std::vector<Variable> variables_;
  std::vector<passes::MessageSite> prints_;
  std::vector<passes::FailureSite> failures_;
  std::shared_ptr<StatusPool> statuses_;
  unsigned piece_bits_ = 0;
};

}  // namespace isokern::runtime
