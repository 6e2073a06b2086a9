// Builds one kernel from its cleaned-up LLVM IR. Its members are in the translate_*.cpp files.
#pragma once

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include <map>

#include "import/access.hpp"
#include "import/import.hpp"
#include "import/intrinsics.hpp"
#include "import/origins.hpp"
#include "isokern/c/flow.h"

namespace isokern::cudacxx {

// A number, or IK_PTR. Throws for what the IR has no type for.
ik_type scalar_type(const llvm::Type* type);

// A struct or an array is the list of its scalars.
struct Scalar {
  ik_type type = IK_VOID;
  std::uint64_t offset = 0;
};
std::vector<Scalar> scalars_of(llvm::Type* type, const llvm::DataLayout& layout);

// Empty unless it reads threadIdx, blockIdx, blockDim or gridDim.
GridQuery grid_query(const llvm::Value* value);

class Translator {
 public:
  Translator(const llvm::Function& kernel, const ImportOptions& options);

  ImportedKernel run(const std::string& name);

 private:
  using Instruction = llvm::Instruction;

  // translate_flow.cpp
  void add_parameters();
  void add_inner_pointers(ImportedKernel& imported);
  void add_memory(const Instruction& instruction);
  void add_globals(const llvm::Value* used);
  void add_variables(const llvm::PHINode& phi);
  Values carried(const llvm::Value* given, const llvm::Value* receiver);
  Values received(Values carried, const llvm::Value* receiver);
  void translate(const Instruction& instruction);
  void leave_block(const Instruction& terminator);
  Values parts(const llvm::Value* value);
  Value operand(const llvm::Value* value);

  // translate_arithmetic.cpp
  Values compute(const llvm::Operator& made);
  Value binary(const llvm::Operator& made);
  Value cast(const llvm::Operator& made);
  Value comparison(const llvm::CmpInst& test);
  Values aggregate(const Instruction& instruction);
  Value widened(const llvm::Value* integer, Sign sign, unsigned depth = 0);

  // translate_memory.cpp
  struct Displacement;
  const llvm::Value* strip_offsets(const llvm::Value* pointer, Displacement& displacement) const;
  Value sum(const Displacement& displacement, std::uint64_t unit);
  Value address(const llvm::Value* pointer);
  Value distance_from_root(const llvm::Value* pointer);
  Value pointer_as(const llvm::Value* pointer, ik_type space);
  Values access_memory(const Instruction& instruction);
  Values atomic(const Instruction& instruction);
  void transfer(const llvm::MemIntrinsic& call);

  // translate_calls.cpp
  Values call(const llvm::CallInst& made);
  Values intrinsic(const llvm::IntrinsicInst& made);
  Values header_operation(const llvm::CallInst& made);
  Value print(const llvm::CallInst& made);

  const llvm::Function& kernel_;
  const llvm::DataLayout& layout_;
  const ImportOptions& options_;
  const Origins origins_;
  llvm::DenseMap<const llvm::Value*, Values> values_;
  // Of pointers that are chosen between offsets from one root: how far from it they are, in bytes.
  llvm::DenseMap<const llvm::Value*, Value> distances_;
  llvm::DenseMap<const llvm::BasicBlock*, ik_basic_block> blocks_;
  struct Variable {
    ik_variable id = 0;
    ik_type type = IK_VOID;
  };
  llvm::DenseMap<const llvm::PHINode*, std::vector<Variable>> variables_;
};

}  // namespace isokern::cudacxx
