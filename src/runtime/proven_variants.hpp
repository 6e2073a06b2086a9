#pragma once

#include <memory>
#include <mutex>

#include "isokern/c/runtime.h"
#include "proof/prover.hpp"
#include "runtime/verdicts.hpp"

namespace isokern::runtime {

// The copies of a kernel that lack some of its traps and faults, for launches that cannot reach those.
class ProvenVariants {
 public:
  // `complete` has them all, and was made from this function.
  ProvenVariants(ik_kernel& complete, const ir::Module& module, const ir::Function& function);
  ProvenVariants(const ProvenVariants&) = delete;
  ProvenVariants& operator=(const ProvenVariants&) = delete;
  ~ProvenVariants();

  // The kernel to launch. Any thread may ask.
  ik_kernel& choose(const ik_grid& grid, std::span<const ik_argument> arguments);

 private:
  struct Variant {
    std::vector<bool> kept;  // by message
    unsigned piece_bits;
    std::unique_ptr<ik_kernel> kernel;
  };

  bool read_key(const ik_grid& grid, std::span<const ik_argument> arguments,
                std::span<std::uint64_t> key) const;
  ik_kernel& variant_for_reached(unsigned piece_bits);

  ik_kernel& complete_;
  const ir::Module source_;  // of one function, without calls, in which each failure has a message of its own
  proof::Prover prover_;
  Verdicts verdicts_;

  std::mutex mutex_;  // for proving, and for what follows
  std::vector<bool> all_failures_, reached_;
  std::vector<Variant> variants_;
};

}  // namespace isokern::runtime
