#pragma once

#include <atomic>
#include <list>

#include "ir/module.hpp"
#include "runtime/devices.hpp"
#include "runtime/hidden_arrays.hpp"

namespace isokern::runtime {
class CheckedKernel;
class ProvenVariants;
}  // namespace isokern::runtime

// What the runtime knows of a kernel, and the back ends' own objects for it.
struct ik_kernel {
  ik_kernel(const isokern::ir::Module& module, const isokern::ir::Function& function,
            isokern::runtime::HiddenArrays added = {});
  // A variant of `complete`, which is held to read and write the same arrays.
  ik_kernel(const ik_kernel& complete, const isokern::passes::LoweredKernel& lowered);
  ik_kernel(const ik_kernel&) = delete;
  ik_kernel& operator=(const ik_kernel&) = delete;
  ~ik_kernel();

  // Loads it there at the first call.
  void* on(const ik_device& device);

  // The rest of `parameters` are those of `hidden`.
  std::size_t user_parameter_count() const { return parameters.size() - hidden.count(); }

  const std::string name;
  const std::string module_text;
  const std::uint32_t rank;
  const isokern::ir::ParameterLayout layout;
  const std::vector<ik_parameter_info> parameters;
  const isokern::ir::GroupNeeds needs;
  const isokern::runtime::HiddenArrays hidden;
  // What runs in its place on a device without native warps, if check_warp_meetings has changed it.
  std::unique_ptr<ik_kernel> for_emulated_warps;
  // Null unless it has traps or faults.
  std::unique_ptr<isokern::runtime::ProvenVariants> variants;
  // Null unless ISOKERN_CHECK was on when it was made.
  std::unique_ptr<isokern::runtime::CheckedKernel> checked;

 private:
  ik_kernel(const isokern::ir::Module& module, const isokern::ir::Function& function,
            const isokern::ir::Function& prepared, isokern::runtime::HiddenArrays added,
            std::span<const ik_parameter_info> first_parameters);

  struct Loaded {
    const ik_device* device;
    void* handle;
    const Loaded* older;
  };

  const Loaded* find(const ik_device& device) const;

  std::mutex mutex_;  // for loading; finding takes no lock
  std::list<Loaded> loaded_;
  std::atomic<const Loaded*> newest_{nullptr};
};
