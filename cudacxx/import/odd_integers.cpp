// Bit-fields, and pieces of structs that were copied whole, are integers of 24, 40, 48 or 56 bits. The IR has
// none.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>

#include "import/clean_up.hpp"

namespace isokern::cudacxx {
namespace {

using llvm::dyn_cast;
using llvm::Instruction;

bool is_odd(const llvm::Value* value) {
  const unsigned width = value->getType()->isIntegerTy() ? value->getType()->getIntegerBitWidth() : 0;
  return width % 8 == 0 && width != 0 && width < 64 && !llvm::isPowerOf2_32(width);
}

class Widener {
 public:
  explicit Widener(Instruction& instruction) : instruction_(instruction), out_(&instruction) {}

  // The result in the low bits of an i64, or a store. Null for what neither source makes.
  llvm::Value* widen() {
    const unsigned opcode = instruction_.getOpcode();
    llvm::Value* first = instruction_.getOperand(0);
    switch (opcode) {
      case Instruction::Load:
      case Instruction::Store: return access();
      case Instruction::Trunc:
      case Instruction::ZExt:
      case Instruction::Freeze: return wide(first);
      case Instruction::SExt: return wide_signed(first);
      case Instruction::AShr: return out_.CreateAShr(wide_signed(first), wide(instruction_.getOperand(1)));
      case Instruction::LShr:
      case Instruction::Shl:
      case Instruction::And:
      case Instruction::Or:
      case Instruction::Xor:
        return out_.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), wide(first),
                                wide(instruction_.getOperand(1)));
      case Instruction::Select:
        return out_.CreateSelect(first, wide(instruction_.getOperand(1)), wide(instruction_.getOperand(2)));
      default: return nullptr;
    }
  }

  // With zeros above. What has been widened already is a truncation.
  llvm::Value* wide(llvm::Value* value) {
    const auto* cut = dyn_cast<llvm::TruncInst>(value);
    if (cut == nullptr || !cut->getSrcTy()->isIntegerTy(64)) return out_.CreateZExt(value, out_.getInt64Ty());
    return out_.CreateAnd(cut->getOperand(0), UINT64_MAX >> spare_bits(value));
  }

 private:
  static unsigned spare_bits(const llvm::Value* value) { return 64 - value->getType()->getIntegerBitWidth(); }

  llvm::Value* wide_signed(llvm::Value* value) {
    return out_.CreateAShr(out_.CreateShl(wide(value), spare_bits(value)), spare_bits(value));
  }

  // In pieces, since the next byte may be another member's.
  llvm::Value* access() {
    const bool loads = llvm::isa<llvm::LoadInst>(instruction_);
    const unsigned size = instruction_.getAccessType()->getIntegerBitWidth() / 8;
    llvm::Value *whole = loads ? out_.getInt64(0) : wide(instruction_.getOperand(0)), *stored = nullptr;
    for (unsigned at = 0; at < size; at += llvm::bit_floor(size - at)) {
      llvm::Type* type = out_.getIntNTy(8 * llvm::bit_floor(size - at));
      llvm::Value* place =
          out_.CreateConstGEP1_64(out_.getInt8Ty(), llvm::getLoadStorePointerOperand(&instruction_), at);
      const llvm::Align alignment = llvm::commonAlignment(llvm::getLoadStoreAlignment(&instruction_), at);
      if (loads) {
        llvm::Value* piece = out_.CreateAlignedLoad(type, place, alignment, instruction_.isVolatile());
        whole = out_.CreateOr(out_.CreateShl(wide(piece), 8 * at), whole);
      } else {
        stored = out_.CreateAlignedStore(out_.CreateTrunc(out_.CreateLShr(whole, 8 * at), type), place,
                                         alignment, instruction_.isVolatile());
      }
    }
    return loads ? whole : stored;
  }

  Instruction& instruction_;
  llvm::IRBuilder<> out_;
};

void replace(Instruction& instruction, llvm::Value* wide, llvm::BasicBlock::iterator before) {
  if (!instruction.getType()->isVoidTy()) {
    llvm::IRBuilder<> out(&*before);
    instruction.replaceAllUsesWith(out.CreateTrunc(wide, instruction.getType()));
  }
  instruction.eraseFromParent();
}

}  // namespace

void widen_odd_integers(llvm::Function& kernel) {
  std::vector<Instruction*> found;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&kernel)) {
    for (Instruction& instruction : *block) {
      if (is_odd(&instruction) || llvm::any_of(instruction.operand_values(), is_odd))
        found.push_back(&instruction);
    }
  }
  std::vector<llvm::PHINode*> phis;
  for (Instruction* instruction : found) {
    if (auto* phi = dyn_cast<llvm::PHINode>(instruction)) {
      // What it receives is widened last, since some of that comes round a loop.
      auto* copy = llvm::cast<llvm::PHINode>(phi->clone());
      copy->mutateType(llvm::Type::getInt64Ty(kernel.getContext()));
      copy->insertBefore(phi);
      replace(*phi, phis.emplace_back(copy), phi->getParent()->getFirstInsertionPt());
    } else if (llvm::Value* wide = Widener(*instruction).widen()) {
      replace(*instruction, wide, instruction->getIterator());
    }
  }
  for (llvm::PHINode* phi : phis) {
    for (llvm::Use& given : phi->incoming_values())
      given = Widener(*phi->getIncomingBlock(given)->getTerminator()).wide(given);
  }
}

}  // namespace isokern::cudacxx
