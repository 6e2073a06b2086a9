// Where each pointer of a kernel comes from. In CUDA C++ their types do not say.
#pragma once

#include <llvm/IR/Module.h>

#include "import/build.hpp"

namespace isokern::cudacxx {

struct Origin {
  ik_type space = IK_VOID;  // IK_PTR if it may be in several
  // The one pointer that it is always an offset from, if there is one.
  const llvm::Value* root = nullptr;

  bool operator==(const Origin&) const = default;
};

class Origins {
 public:
  explicit Origins(const llvm::Function& kernel);

  Origin of(const llvm::Value* pointer) const;

 private:
  void solve(const llvm::Function& kernel);
  Origin known(const llvm::Value* pointer) const;
  Origin derive(const llvm::Instruction& instruction) const;
  bool lets_other_spaces_escape(const llvm::Function& kernel) const;

  llvm::DenseMap<const llvm::Value*, Origin> origins_;
  ik_type loaded_space_ = IK_PTR_GLOBAL;
};

// Read-only bytes of the module, as opposed to a variable that the host can reach.
bool is_table(const llvm::GlobalVariable& global);

// The pointer that an address was computed from, as in `(size_t)p & ~3`, or null.
const llvm::Value* pointer_behind(const llvm::Value* address);

}  // namespace isokern::cudacxx
