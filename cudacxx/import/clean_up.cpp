#include "import/clean_up.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

#include "import/source.hpp"

namespace isokern::cudacxx {
namespace {

using llvm::dyn_cast;
using llvm::isa;

// No pass here copies or threads a branch: lanes would then no longer meet where the source says that they
// do.
constexpr llvm::StringLiteral tidy = "function(sroa<preserve-cfg>,early-cse,instsimplify,adce)";
// Arrays that unrolled loops index then live in registers.
constexpr llvm::StringLiteral unroll = "function(loop(loop-unroll-full))";
constexpr llvm::StringLiteral lower =
    "function(lower-constant-intrinsics,scalarizer,lower-switch,instsimplify,adce)";

// LLVM counts instructions before they are simplified. Past this it would run out of time or memory.
constexpr std::uint64_t most_inlined = 4'000'000;
constexpr unsigned deepest_call = 1000;

std::vector<llvm::Function*> find_kernels(llvm::Module& module) {
  std::vector<llvm::Function*> kernels;
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() && annotation(function, "kernel") != 0) kernels.push_back(&function);
  }
  return kernels;
}

// Looks over all that kernels can call, before it is inlined.
class CallChecker {
 public:
  explicit CallChecker(const ImportOptions& options) : options_(options) {}

  // Gives its size with its calls inlined.
  std::uint64_t check(const llvm::Function& function, unsigned depth = 0) {
    if (const auto found = sizes_.find(&function); found != sizes_.end()) return found->second;
    sizes_[&function] = being_checked;
    std::uint64_t size = 1;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto refuse = [&](const std::string& cause) { place_of(instruction, options_).refuse(cause); };
      if (uses_poison(instruction)) {
        refuse(
            "this constant has no value in C++: it divides by zero, shifts too far, or converts a number "
            "that is out of range");
      }
      const auto* call = dyn_cast<llvm::CallBase>(&instruction);
      const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
      if (callee != nullptr && depth > deepest_call) refuse("calls nest more than 1000 deep");
      const std::uint64_t added = callee != nullptr ? check(*callee, depth + 1) : 1;
      if (added == being_checked)
        refuse("recursion is not supported: " + short_name(*callee) + " calls itself");
      size += added;
      if (size > most_inlined) refuse("this is too large once its calls are inlined");
    }
    return sizes_[&function] = size;
  }

 private:
  static constexpr std::uint64_t being_checked = 0;

  // Aggregates and vectors are built up from poison, which is harmless.
  static bool uses_poison(const llvm::Instruction& instruction) {
    return llvm::any_of(instruction.operands(), [](const llvm::Value* operand) {
      return isa<llvm::PoisonValue>(operand) && operand->getType()->isIntegerTy();
    });
  }

  const ImportOptions& options_;
  std::map<const llvm::Function*, std::uint64_t> sizes_;
};

// Clang stores printf's arguments in a struct, in order, just before the call.
llvm::Value* call_with_arguments(llvm::IRBuilder<>& out, llvm::CallInst& vprintf) {
  std::vector<llvm::Value*> arguments{vprintf.getArgOperand(0)};
  for (llvm::Instruction& earlier : *vprintf.getParent()) {
    auto* store = dyn_cast<llvm::StoreInst>(&earlier);
    if (store != nullptr &&
        store->getPointerOperand()->stripInBoundsConstantOffsets() == vprintf.getArgOperand(1))
      arguments.push_back(store->getValueOperand());
  }
  auto* type = llvm::FunctionType::get(vprintf.getType(), true);
  return out.CreateCall(vprintf.getModule()->getOrInsertFunction(print_function, type), arguments);
}

llvm::Value* opaque_division(llvm::IRBuilder<>& out, llvm::Instruction& division) {
  const auto* divisor = dyn_cast<llvm::ConstantInt>(division.getOperand(1));
  if (divisor != nullptr && !divisor->isZero() && !divisor->isMinusOne()) return nullptr;
  llvm::Type* type = division.getType();
  const std::string name =
      division_prefix.str() + division.getOpcodeName() + std::to_string(type->getIntegerBitWidth());
  llvm::CallInst* call = out.CreateCall(division.getModule()->getOrInsertFunction(name, type, type, type),
                                        {division.getOperand(0), division.getOperand(1)});
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  return call;
}

// Where Isokern defines a result and LLVM does not, LLVM must not get to fold it. Null if it may stay.
llvm::Value* defined_form(llvm::Instruction& instruction) {
  llvm::IRBuilder<> out(&instruction);
  llvm::Type* type = instruction.getType();
  if (!type->isIntegerTy()) return nullptr;
  if (instruction.isIntDivRem()) return opaque_division(out, instruction);
  // Those of other widths are Clang's own, for bit-fields, and in range.
  if (instruction.isShift() && llvm::isPowerOf2_32(type->getIntegerBitWidth()))
    instruction.setOperand(1, out.CreateAnd(instruction.getOperand(1), type->getIntegerBitWidth() - 1));
  if (isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
    llvm::Value* number = instruction.getOperand(0);
    const auto saturating =
        isa<llvm::FPToSIInst>(instruction) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
    return out.CreateIntrinsic(saturating, {type, number->getType()}, {number});
  }
  auto* call = dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName() == "vprintf" ? call_with_arguments(out, *call)
                                                                             : nullptr;
}

void prepare_for_inlining(llvm::Function& function, bool is_kernel) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) call->removeFnAttr(llvm::Attribute::NoInline);
    if (llvm::Value* replacement = defined_form(instruction)) {
      instruction.replaceAllUsesWith(replacement);
      instruction.eraseFromParent();
    }
  }
  function.removeFnAttr(llvm::Attribute::NoInline);
  function.removeFnAttr(llvm::Attribute::OptimizeNone);
  function.setComdat(nullptr);
  function.setLinkage(is_kernel ? llvm::Function::ExternalLinkage : llvm::Function::InternalLinkage);
  if (!is_kernel) function.addFnAttr(llvm::Attribute::AlwaysInline);
}

bool is_only_read(const llvm::Value& pointer) {
  return llvm::all_of(pointer.uses(), [](const llvm::Use& use) {
    const llvm::User* user = use.getUser();
    return isa<llvm::LoadInst>(user) || (isa<llvm::MemTransferInst>(user) && use.getOperandNo() == 1) ||
           (isa<llvm::GetElementPtrInst>(user) && is_only_read(*user));
  });
}

// Nothing can write a kernel's arguments where they arrive, or keep a pointer to them.
void copy_changed_arguments(llvm::Function& kernel) {
  llvm::IRBuilder<> out(&kernel.getEntryBlock(), kernel.getEntryBlock().begin());
  for (llvm::Argument& argument : kernel.args()) {
    if (!argument.hasByValAttr() || is_only_read(argument)) continue;
    llvm::AllocaInst* copy = out.CreateAlloca(argument.getParamByValType());
    const llvm::Align alignment = argument.getParamAlign().valueOrOne();
    copy->setAlignment(std::max(alignment, copy->getAlign()));
    argument.replaceAllUsesWith(copy);
    out.CreateMemCpy(copy, copy->getAlign(), &argument, alignment,
                     kernel.getDataLayout().getTypeAllocSize(argument.getParamByValType()));
  }
}

void fold_constant_branches(llvm::Function& kernel) {
  llvm::removeUnreachableBlocks(kernel);
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(kernel)) llvm::MergeBlockIntoPredecessor(&block);
}

}  // namespace

std::uint64_t annotation(const llvm::Function& function, llvm::StringRef kind) {
  const llvm::NamedMDNode* notes = function.getParent()->getNamedMetadata("nvvm.annotations");
  if (notes == nullptr) return 0;
  for (const llvm::MDNode* note : notes->operands()) {
    if (note->getNumOperands() == 3 && note->getOperand(1).equalsStr(kind) &&
        llvm::mdconst::dyn_extract_or_null<llvm::Function>(note->getOperand(0)) == &function)
      return llvm::mdconst::extract<llvm::ConstantInt>(note->getOperand(2))->getZExtValue();
  }
  return 0;
}

std::vector<llvm::Function*> clean_up(llvm::Module& module, const ImportOptions& options) {
  const std::vector<llvm::Function*> kernels = find_kernels(module);
  CallChecker checker(options);
  for (const llvm::Function* kernel : kernels) checker.check(*kernel);

  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) prepare_for_inlining(function, llvm::is_contained(kernels, &function));
  }
  const auto run = [&](llvm::StringRef passes) {
    run_passes(module, passes);
    for (llvm::Function* kernel : kernels) fold_constant_branches(*kernel);
  };
  run("globaldce,function(sroa<preserve-cfg>,lower-expect),always-inline");
  run(tidy);
  // A call through a pointer that has turned out to be constant is a plain call.
  run("always-inline,globaldce");
  run(tidy);
  run(unroll);
  run(tidy);
  for (llvm::Function* kernel : kernels) copy_changed_arguments(*kernel);
  run(tidy);
  run(lower);
  for (llvm::Function* kernel : kernels) widen_odd_integers(*kernel);
  run("function(instsimplify,adce)");
  return kernels;
}

}  // namespace isokern::cudacxx
