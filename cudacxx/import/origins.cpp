#include "import/origins.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace isokern::cudacxx {
namespace {

using llvm::dyn_cast;
using llvm::isa;

constexpr unsigned shared_address_space = 3;

// Null is in any space, and is an offset from nothing.
const Origin unknown{}, null_pointer{IK_BOOL};

Origin either(Origin a, Origin b) {
  if (a == unknown || b == unknown) return a == unknown ? b : a;
  if (a.space == null_pointer.space || b.space == null_pointer.space)
    return {a.space == null_pointer.space ? b.space : a.space};
  return {a.space == b.space ? a.space : IK_PTR, a.root == b.root ? a.root : nullptr};
}

// The pointers that an integer is computed from by a few masks and sums.
void find_pointers(const llvm::Value* integer, unsigned depth, bool is_added,
                   std::vector<const llvm::Value*>& found) {
  const auto* made = dyn_cast<llvm::Operator>(integer);
  if (made == nullptr || depth == 0) return;
  switch (made->getOpcode()) {
    case llvm::Instruction::PtrToInt: found.push_back(is_added ? made->getOperand(0) : nullptr); break;
    case llvm::Instruction::Add:
    case llvm::Instruction::Sub:
    case llvm::Instruction::And:
    case llvm::Instruction::Or:
      find_pointers(made->getOperand(0), depth - 1, is_added, found);
      find_pointers(made->getOperand(1), depth - 1, is_added && made->getOpcode() != llvm::Instruction::Sub,
                    found);
      break;
    default: break;
  }
}

}  // namespace

bool is_table(const llvm::GlobalVariable& global) {
  return global.isConstant() && !global.isExternallyInitialized() && global.hasInitializer();
}

const llvm::Value* pointer_behind(const llvm::Value* address) {
  std::vector<const llvm::Value*> found;
  find_pointers(address, 4, true, found);
  return found.size() == 1 ? found[0] : nullptr;
}

// The host can only have stored global pointers. So has the kernel, unless it is seen to store another.
Origins::Origins(const llvm::Function& kernel) {
  solve(kernel);
  if (!lets_other_spaces_escape(kernel)) return;
  loaded_space_ = IK_PTR;
  solve(kernel);
}

void Origins::solve(const llvm::Function& kernel) {
  origins_.clear();
  const llvm::ReversePostOrderTraversal<const llvm::Function*> order(&kernel);
  for (bool changed = true; std::exchange(changed, false);) {
    for (const llvm::BasicBlock* block : order) {
      for (const llvm::Instruction& instruction : *block) {
        if (!instruction.getType()->isPointerTy()) continue;
        const Origin before = known(&instruction), after = either(before, derive(instruction));
        origins_[&instruction] = after;
        changed = changed || after != before;
      }
    }
  }
}

Origin Origins::of(const llvm::Value* pointer) const {
  const Origin origin = known(pointer);
  return is_pointer(origin.space) ? origin : Origin{IK_PTR_GLOBAL};
}

Origin Origins::known(const llvm::Value* pointer) const {
  if (isa<llvm::Instruction>(pointer)) return origins_.lookup(pointer);
  if (const auto* argument = dyn_cast<llvm::Argument>(pointer))
    return {argument->hasByValAttr() ? IK_PTR_PARAMETER : IK_PTR_GLOBAL, pointer};
  if (const auto* global = dyn_cast<llvm::GlobalVariable>(pointer)) {
    if (global->getAddressSpace() == shared_address_space) return {IK_PTR_SHARED, pointer};
    return {is_table(*global) ? IK_PTR_CONSTANT : IK_PTR_GLOBAL, pointer};
  }
  if (isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator>(pointer))
    return known(llvm::cast<llvm::Operator>(pointer)->getOperand(0));
  return isa<llvm::ConstantPointerNull, llvm::UndefValue>(pointer) ? null_pointer : Origin{IK_PTR_GLOBAL};
}

Origin Origins::derive(const llvm::Instruction& instruction) const {
  if (isa<llvm::AllocaInst>(instruction)) return {IK_PTR_PRIVATE, &instruction};
  if (isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::FreezeInst>(instruction))
    return known(instruction.getOperand(0));
  if (isa<llvm::PHINode, llvm::SelectInst>(instruction)) {
    Origin origin;
    for (const llvm::Value* choice : instruction.operands()) {
      if (choice->getType()->isPointerTy()) origin = either(origin, known(choice));
    }
    return origin;
  }
  if (isa<llvm::IntToPtrInst>(instruction)) {
    if (const llvm::Value* behind = pointer_behind(instruction.getOperand(0))) return known(behind);
  }
  const auto* load = dyn_cast<llvm::LoadInst>(&instruction);
  const bool is_argument = load != nullptr && known(load->getPointerOperand()).space == IK_PTR_PARAMETER;
  return {is_argument ? IK_PTR_GLOBAL : loaded_space_, &instruction};
}

bool Origins::lets_other_spaces_escape(const llvm::Function& kernel) const {
  const auto is_other = [&](const llvm::Value* value) {
    const auto* number = dyn_cast<llvm::PtrToIntOperator>(value);
    const llvm::Value* pointer = number != nullptr ? number->getPointerOperand() : value;
    return pointer->getType()->isPointerTy() && of(pointer).space != IK_PTR_GLOBAL;
  };
  return llvm::any_of(llvm::instructions(kernel), [&](const llvm::Instruction& instruction) {
    return llvm::any_of(instruction.operands(), [&](const llvm::Use& use) {
      const bool is_kept =
          (isa<llvm::StoreInst>(instruction) && use.getOperandNo() == 0) ||
          (isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction) && use.getOperandNo() != 0) ||
          isa<llvm::InsertValueInst>(instruction) || isa<llvm::PtrToIntOperator>(use.get()) ||
          (isa<llvm::CallInst>(instruction) && llvm::cast<llvm::CallInst>(instruction).isInlineAsm());
      return is_kept && is_other(use.get());
    });
  });
}

}  // namespace isokern::cudacxx
