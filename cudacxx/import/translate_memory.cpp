// Addresses, and the instructions that use them.
#include <llvm/ADT/MapVector.h>

#include <numeric>

#include "import/translator.hpp"

namespace isokern::cudacxx {

using llvm::dyn_cast;
using llvm::isa;

// Bytes: a constant, and a multiple of each of some indices.
struct Translator::Displacement {
  llvm::MapVector<llvm::Value*, llvm::APInt> indices;
  llvm::APInt bytes{64, 0};
};

namespace {

Immediates order_and_scope(llvm::AtomicOrdering ordering) {
  using enum llvm::AtomicOrdering;
  const int order = ordering == Acquire                  ? IK_ACQUIRE
                    : ordering == Release                ? IK_RELEASE
                    : ordering == AcquireRelease         ? IK_ACQUIRE_RELEASE
                    : ordering == SequentiallyConsistent ? IK_SEQUENTIAL
                                                         : IK_RELAXED;
  return {static_cast<std::uint64_t>(order), IK_SCOPE_SYSTEM};
}

Value update(const llvm::AtomicRMWInst& instruction, Value pointer, Value value) {
  const auto make = [&](const char* name, Value given, Sign sign = Sign::is_signed) {
    return operation(name, value.type, {pointer, given}, order_and_scope(instruction.getOrdering()), sign);
  };
  using Kind = llvm::AtomicRMWInst;
  switch (instruction.getOperation()) {
    case Kind::Xchg: return make("atomic_exchange", value);
    case Kind::Add:
    case Kind::FAdd: return make("atomic_add", value);
    case Kind::Sub:
    case Kind::FSub: return make("atomic_add", apply("neg", {value}));
    case Kind::And: return make("atomic_and", value);
    case Kind::Or: return make("atomic_or", value);
    case Kind::Xor: return make("atomic_xor", value);
    case Kind::Min:
    case Kind::FMin: return make("atomic_min", value);
    case Kind::Max:
    case Kind::FMax: return make("atomic_max", value);
    case Kind::UMin: return make("atomic_min", value, Sign::is_unsigned);
    case Kind::UMax: return make("atomic_max", value, Sign::is_unsigned);
    default:
      throw Refusal("the atomic " + Kind::getOperationName(instruction.getOperation()).str() +
                    " is not supported");
  }
}

}  // namespace

// Gives the pointer that the offsets are from.
const llvm::Value* Translator::strip_offsets(const llvm::Value* pointer, Displacement& displacement) const {
  while (isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator, llvm::FreezeInst>(pointer)) {
    const auto* step = dyn_cast<llvm::GEPOperator>(pointer);
    if (step != nullptr && !step->collectOffset(layout_, 64, displacement.indices, displacement.bytes))
      throw Refusal("this address cannot be computed in device code");
    pointer = llvm::cast<llvm::Operator>(pointer)->getOperand(0);
  }
  return pointer;
}

// Of the indices alone, counted in units of `unit` bytes.
Value Translator::sum(const Displacement& displacement, std::uint64_t unit) {
  std::optional<Value> total;
  for (const auto& [index, stride] : llvm::reverse(displacement.indices)) {
    const llvm::Value* narrow =
        isa<llvm::SExtInst>(index) ? llvm::cast<llvm::User>(index)->getOperand(0) : index;
    Value term = widened(narrow->getType()->isIntegerTy(1) ? index : narrow, Sign::is_signed);
    if (stride != unit) term = apply("mul", {term, constant(IK_I64, stride.getZExtValue() / unit)});
    total = total ? apply("add", {*total, term}) : term;
  }
  return total ? *total : constant(IK_I64, 0);
}

// One variable offset from an array is the form that the passes narrow and vectorise best.
Value Translator::address(const llvm::Value* pointer) {
  Displacement displacement;
  const llvm::Value* base = strip_offsets(pointer, displacement);
  if (distances_.contains(base))
    return offset(address(origins_.of(base).root), distance_from_root(pointer), 1);
  Value start;
  if (const auto found = values_.find(base); found != values_.end()) {
    start = found->second.at(0);
  } else if (isa<llvm::ConstantExpr>(base)) {
    start = cast(*llvm::cast<llvm::Operator>(base));
  } else if (isa<llvm::ConstantPointerNull, llvm::UndefValue>(base)) {
    start = constant(IK_PTR_GLOBAL, 0);
  } else {
    throw Refusal("pointers to functions are not supported in device code");
  }
  std::uint64_t unit = 0;
  for (const auto& [index, stride] : displacement.indices) unit = std::gcd(unit, stride.getZExtValue());
  if (unit != 0) start = offset(start, sum(displacement, unit), unit);
  return displaced(start, displacement.bytes.getZExtValue());
}

Value Translator::distance_from_root(const llvm::Value* pointer) {
  Displacement displacement;
  const llvm::Value* base = strip_offsets(pointer, displacement);
  Value bytes = constant(IK_I64, displacement.bytes.getZExtValue());
  if (!displacement.indices.empty()) bytes = apply("add", {sum(displacement, 1), bytes});
  return distances_.contains(base) ? apply("add", {distances_[base], bytes}) : bytes;
}

Value Translator::pointer_as(const llvm::Value* pointer, ik_type space) {
  const Value value = address(pointer);
  return isa<llvm::ConstantPointerNull, llvm::UndefValue>(pointer) ? constant(space, 0)
                                                                   : convert(value, space);
}

Values Translator::access_memory(const Instruction& instruction) {
  const auto* stored = dyn_cast<llvm::StoreInst>(&instruction);
  const llvm::Align alignment =
      stored != nullptr ? stored->getAlign() : llvm::cast<llvm::LoadInst>(instruction).getAlign();
  const Access whole{address(llvm::getLoadStorePointerOperand(&instruction)), alignment.value(),
                     instruction.isVolatile()};
  Values values = stored != nullptr ? parts(stored->getValueOperand()) : Values();
  const std::vector<Scalar> scalars = scalars_of(instruction.getAccessType(), layout_);
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    const Access part = whole.at(scalars[i].offset);
    if (stored != nullptr) {
      store(part, values[i]);
    } else {
      values.push_back(load(
          part, instruction.getType()->isPointerTy() ? origins_.of(&instruction).space : scalars[i].type));
    }
  }
  return stored != nullptr ? Values() : values;
}

Values Translator::atomic(const Instruction& instruction) {
  if (const auto* fence = dyn_cast<llvm::FenceInst>(&instruction)) {
    operation("fence", IK_VOID, {}, order_and_scope(fence->getOrdering()));
    return {};
  }
  const auto* stored = dyn_cast<llvm::StoreInst>(&instruction);
  const Value pointer = address(instruction.getOperand(stored != nullptr ? 1 : 0));
  require_atomic_space(pointer);
  if (stored != nullptr) {
    operation("atomic_store", IK_VOID, {pointer, operand(stored->getValueOperand())},
              order_and_scope(stored->getOrdering()));
    return {};
  }
  if (const auto* loaded = dyn_cast<llvm::LoadInst>(&instruction))
    return {operation("atomic_load", scalar_type(loaded->getType()), {pointer},
                      order_and_scope(loaded->getOrdering()))};
  const Value first = operand(instruction.getOperand(1));
  if (const auto* updated = dyn_cast<llvm::AtomicRMWInst>(&instruction))
    return {update(*updated, pointer, first)};
  const auto& swap = llvm::cast<llvm::AtomicCmpXchgInst>(instruction);
  const Value old = operation("atomic_cas", first.type, {pointer, first, operand(swap.getNewValOperand())},
                              order_and_scope(swap.getMergedOrdering()));
  return {old, compare("eq", old, first)};
}

void Translator::transfer(const llvm::MemIntrinsic& call) {
  const Access to{address(call.getRawDest()), call.getDestAlign().valueOrOne().value(), call.isVolatile()};
  Length length{convert(operand(call.getLength()), IK_I64, Sign::is_unsigned), {}};
  if (const auto* known = dyn_cast<llvm::ConstantInt>(call.getLength())) length.known = known->getZExtValue();
  const auto* copy = dyn_cast<llvm::MemTransferInst>(&call);
  if (copy == nullptr) return fill_memory(to, operand(call.getArgOperand(1)), length);
  copy_memory(to,
              {address(copy->getRawSource()), copy->getSourceAlign().valueOrOne().value(), call.isVolatile()},
              length, isa<llvm::MemMoveInst>(copy));
}

}  // namespace isokern::cudacxx
