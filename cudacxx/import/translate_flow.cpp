// A kernel's parameters, basic blocks and phi nodes.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

#include "import/globals.hpp"
#include "import/source.hpp"
#include "import/translator.hpp"

namespace isokern::cudacxx {

using llvm::dyn_cast;
using llvm::isa;

namespace {

constexpr std::size_t most_scalars = 4096;

Value add_parameter(const ik_parameter& parameter) {
  Value value{0, parameter.type};
  check(ik_build_parameter(&parameter, &value.id));
  return value;
}

constexpr ik_parameter any_pointer{IK_PTR_GLOBAL, IK_VOID, 1, 1};

template <class Step>
void at_place(const SourcePlace& place, Step step) {
  const ik_position position{place.file.c_str(), place.line, place.column};
  ik_build_position(&position);
  try {
    step();
  } catch (const Refusal& refusal) {
    place.refuse(refusal.what());
  }
}

}  // namespace

ik_type scalar_type(const llvm::Type* type) {
  if (type->isVoidTy()) return IK_VOID;
  if (type->isPointerTy()) return IK_PTR;
  if (type->isFloatTy() || type->isDoubleTy()) return type->isFloatTy() ? IK_F32 : IK_F64;
  const unsigned width = type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
  if (width == 1) return IK_BOOL;
  if (width >= 8 && width <= 64 && llvm::isPowerOf2_32(width)) return integer_type(width / 8);
  std::string name;
  llvm::raw_string_ostream(name) << *type;
  throw Refusal(width != 0 ? std::to_string(width) + "-bit integers are not supported in device code"
                           : "the type " + name + " is not supported in device code");
}

std::vector<Scalar> scalars_of(llvm::Type* type, const llvm::DataLayout& layout) {
  auto* record = dyn_cast<llvm::StructType>(type);
  const auto* vector = dyn_cast<llvm::FixedVectorType>(type);
  if (!type->isAggregateType() && vector == nullptr) return {{scalar_type(type), 0}};
  const std::uint64_t count = record != nullptr   ? record->getNumElements()
                              : vector != nullptr ? vector->getNumElements()
                                                  : type->getArrayNumElements();
  std::vector<Scalar> scalars;
  for (unsigned i = 0; i < count; ++i) {
    llvm::Type* part = type->getContainedType(record != nullptr ? i : 0);
    const std::uint64_t start = record != nullptr
                                    ? layout.getStructLayout(record)->getElementOffset(i).getFixedValue()
                                    : i * layout.getTypeAllocSize(part).getFixedValue();
    for (const Scalar& inner : scalars_of(part, layout))
      scalars.push_back({inner.type, start + inner.offset});
    if (scalars.size() > most_scalars)
      throw Refusal("a struct of more than 4096 numbers is used as one value");
  }
  return scalars;
}

Translator::Translator(const llvm::Function& kernel, const ImportOptions& options)
    : kernel_(kernel), layout_(kernel.getDataLayout()), options_(options), origins_(kernel) {}

ImportedKernel Translator::run(const std::string& name) {
  ImportedKernel imported{kernel_.getName().str(), name, {}};
  const llvm::ReversePostOrderTraversal<const llvm::Function*> order(&kernel_);
  at_place(place_of(kernel_), [&] {
    check(ik_build_begin_kernel(name.c_str(), options_.mode));
    add_parameters();
    if (!options_.standalone) add_inner_pointers(imported);
    for (const llvm::BasicBlock* block : order) check(ik_build_basic_block(&blocks_[block]));
  });
  for (const Instruction& instruction : llvm::instructions(kernel_)) {
    try {
      add_memory(instruction);
    } catch (const Refusal& refusal) {
      place_of(instruction, options_).refuse(refusal.what());
    }
  }
  check(ik_build_goto(blocks_[&kernel_.getEntryBlock()]));
  for (const llvm::BasicBlock* block : order) {
    check(ik_build_enter(blocks_[block]));
    for (const Instruction& instruction : *block)
      at_place(place_of(instruction, options_), [&] { translate(instruction); });
  }
  at_place(place_of(kernel_), [] { check(ik_build_end_function(nullptr, 0)); });
  return imported;
}

void Translator::add_parameters() {
  for (const llvm::Argument& argument : kernel_.args()) {
    if (argument.hasByValAttr()) {
      const std::uint64_t size =
          std::max<std::uint64_t>(layout_.getTypeAllocSize(argument.getParamByValType()), 1);
      const std::uint64_t alignment = argument.getParamAlign().valueOrOne().value();
      values_[&argument] = {
          add_parameter({IK_PTR_PARAMETER, IK_VOID, static_cast<std::uint32_t>(size),
                         static_cast<std::uint32_t>(std::min<std::uint64_t>(alignment, 16))})};
      continue;
    }
    const ik_type type = scalar_type(argument.getType());
    const Value given = add_parameter(
        type == IK_PTR ? any_pointer : ik_parameter{type == IK_BOOL ? IK_U8 : type, IK_VOID, 0, 0});
    values_[&argument] = {type == IK_BOOL ? convert(given, IK_BOOL) : given};
  }
}

// As parameters they work on OpenCL, and can be known not to overlap.
void Translator::add_inner_pointers(ImportedKernel& imported) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, Value> added;
  for (const Instruction& instruction : llvm::instructions(kernel_)) {
    // A struct that is copied whole may have its pointers read as integers.
    const auto* load = dyn_cast<llvm::LoadInst>(
        isa<llvm::IntToPtrInst>(instruction) ? instruction.getOperand(0) : &instruction);
    if (load == nullptr || !instruction.getType()->isPointerTy()) continue;
    llvm::APInt bytes(64, 0);
    const auto* argument = dyn_cast<llvm::Argument>(
        load->getPointerOperand()->stripAndAccumulateConstantOffsets(layout_, bytes, true));
    if (argument == nullptr || !argument->hasByValAttr() || bytes.isNegative() ||
        bytes.getZExtValue() + 8 > layout_.getTypeAllocSize(argument->getParamByValType()))
      continue;
    const InnerPointer inner{argument->getArgNo(), static_cast<std::uint32_t>(bytes.getZExtValue())};
    Value& parameter = added[{inner.parameter, inner.offset}];
    if (parameter.type == IK_VOID) {
      parameter = add_parameter(any_pointer);
      imported.inner_pointers.push_back(inner);
    }
    values_[&instruction] = {convert(parameter, origins_.of(&instruction).space)};
  }
}

// What every basic block may need is made before the first.
void Translator::add_memory(const Instruction& instruction) {
  if (const auto* phi = dyn_cast<llvm::PHINode>(&instruction)) add_variables(*phi);
  if (const auto* local = dyn_cast<llvm::AllocaInst>(&instruction)) {
    const std::optional<llvm::TypeSize> size = local->getAllocationSize(layout_);
    if (!size) throw Refusal("alloca and arrays of variable length are not supported in device code");
    values_[local] = {operation(
        "local", IK_PTR_PRIVATE, {},
        {std::max<std::uint64_t>(*size, 1), std::max<std::uint64_t>(local->getAlign().value(), 8)})};
  }
  // The strings of these calls are read while importing.
  const auto* made = dyn_cast<llvm::CallInst>(&instruction);
  const bool takes_strings = made != nullptr && !isa<llvm::IntrinsicInst>(made) && !made->isInlineAsm();
  for (const llvm::Value* used : instruction.operands()) {
    if (!takes_strings || !used->getType()->isPointerTy() || origins_.of(used).space != IK_PTR_CONSTANT)
      add_globals(used);
  }
}

void Translator::add_globals(const llvm::Value* used) {
  if (const auto* global = dyn_cast<llvm::GlobalVariable>(used)) {
    if (!values_.contains(global)) values_[global] = {build_global(*global, options_)};
  } else if (isa<llvm::ConstantExpr, llvm::ConstantAggregate>(used)) {
    for (const llvm::Value* inner : llvm::cast<llvm::User>(used)->operands()) add_globals(inner);
  }
}

void Translator::add_variables(const llvm::PHINode& phi) {
  for (Scalar scalar : scalars_of(phi.getType(), layout_)) {
    if (phi.getType()->isPointerTy())
      scalar.type = origins_.of(&phi).root != nullptr ? IK_I64 : origins_.of(&phi).space;
    Variable& variable = variables_[&phi].emplace_back(0, scalar.type);
    check(ik_build_variable(constant(scalar.type, 0).id, &variable.id));
  }
}

// A pointer that always comes from one array travels as its distance from that. The passes can then still see
// which array is read or written.
Values Translator::carried(const llvm::Value* given, const llvm::Value* receiver) {
  if (!receiver->getType()->isPointerTy()) return parts(given);
  const Origin origin = origins_.of(receiver);
  return {origin.root != nullptr ? distance_from_root(given) : pointer_as(given, origin.space)};
}

Values Translator::received(Values carried, const llvm::Value* receiver) {
  if (!receiver->getType()->isPointerTy() || origins_.of(receiver).root == nullptr) return carried;
  distances_[receiver] = carried[0];
  return {};
}

void Translator::translate(const Instruction& instruction) {
  // Addresses are built where they are used, so that indices and not pointers leave loops.
  if (values_.contains(&instruction) || isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst>(instruction))
    return;
  if (instruction.isTerminator()) return leave_block(instruction);
  Values made;
  if (const auto* phi = dyn_cast<llvm::PHINode>(&instruction)) {
    for (const Variable& variable : variables_[phi])
      check(ik_build_read(variable.id, &made.emplace_back(0, variable.type).id));
    made = received(std::move(made), phi);
  } else if (const auto* choice = dyn_cast<llvm::SelectInst>(&instruction)) {
    const Values if_true = carried(choice->getTrueValue(), choice),
                 if_false = carried(choice->getFalseValue(), choice);
    for (std::size_t i = 0; i < if_true.size(); ++i)
      made.push_back(select(operand(choice->getCondition()), if_true[i], if_false[i]));
    made = received(std::move(made), choice);
  } else if (const auto* called = dyn_cast<llvm::CallInst>(&instruction)) {
    made = call(*called);
  } else if (instruction.isAtomic()) {
    made = atomic(instruction);
  } else if (isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
    made = access_memory(instruction);
  } else {
    made = compute(llvm::cast<llvm::Operator>(instruction));
  }
  if (instruction.getType()->isPointerTy() && !made.empty())
    made = {convert(made[0], origins_.of(&instruction).space)};
  values_[&instruction] = std::move(made);
}

void Translator::leave_block(const Instruction& terminator) {
  if (isa<llvm::ReturnInst, llvm::UnreachableInst>(terminator)) return check(ik_build_return(nullptr, 0));
  const auto* branch = dyn_cast<llvm::BranchInst>(&terminator);
  if (branch == nullptr)
    throw Refusal(std::string("`") + terminator.getOpcodeName() + "` is not supported in device code");

  const auto go_to = [&](const llvm::BasicBlock* next) {
    for (const llvm::PHINode& phi : next->phis()) {
      const Values given = carried(phi.getIncomingValueForBlock(branch->getParent()), &phi);
      for (std::size_t i = 0; i < given.size(); ++i)
        check(ik_build_write(variables_[&phi][i].id, given[i].id));
    }
    check(ik_build_goto(blocks_[next]));
  };
  if (branch->isUnconditional()) return go_to(branch->getSuccessor(0));
  std::array<ik_basic_block, 2> edges{};
  for (unsigned i = 0; i < 2; ++i) {
    edges[i] = blocks_[branch->getSuccessor(i)];
    if (!branch->getSuccessor(i)->phis().empty()) check(ik_build_basic_block(&edges[i]));
  }
  check(ik_build_branch(operand(branch->getCondition()).id, edges[0], edges[1]));
  for (unsigned i = 0; i < 2; ++i) {
    if (branch->getSuccessor(i)->phis().empty()) continue;
    check(ik_build_enter(edges[i]));
    go_to(branch->getSuccessor(i));
  }
}

Values Translator::parts(const llvm::Value* value) {
  if (value->getType()->isPointerTy()) return {address(value)};
  if (const auto found = values_.find(value); found != values_.end()) return found->second;
  if (const auto* expression = dyn_cast<llvm::ConstantExpr>(value))
    return compute(*llvm::cast<llvm::Operator>(expression));
  Values made;
  const auto* given = llvm::cast<llvm::Constant>(value);
  if (given->getType()->isAggregateType() || given->getType()->isVectorTy()) {
    for (unsigned i = 0; const llvm::Constant* element = given->getAggregateElement(i); ++i) {
      for (const Value& part : parts(element))
        made.push_back(is_pointer(part.type) ? convert(part, IK_PTR) : part);
    }
    return made;
  }
  const ik_type type = scalar_type(value->getType());
  if (const auto* real = dyn_cast<llvm::ConstantFP>(value))
    return {constant(type, real->getValueAPF().bitcastToAPInt().getZExtValue())};
  // The rest were never assigned.
  const auto* integer = dyn_cast<llvm::ConstantInt>(value);
  return {constant(type, integer != nullptr ? integer->getZExtValue() : 0)};
}

Value Translator::operand(const llvm::Value* value) {
  scalar_type(value->getType());
  return parts(value).at(0);
}

}  // namespace isokern::cudacxx
