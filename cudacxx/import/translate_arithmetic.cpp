// Arithmetic, comparisons, casts, and the parts of structs.

#include "import/translator.hpp"

namespace isokern::cudacxx {

using llvm::dyn_cast;
using llvm::isa;

namespace {

const llvm::Operator* as_operation(const llvm::Value* value, unsigned opcode) {
  const auto* made = dyn_cast<llvm::Operator>(value);
  return made != nullptr && made->getOpcode() == opcode ? made : nullptr;
}

GridQuery extended_query(const llvm::Value* value) {
  return grid_query(isa<llvm::ZExtInst, llvm::SExtInst>(value) ? llvm::cast<llvm::User>(value)->getOperand(0)
                                                               : value);
}

bool is_query(const llvm::Value* value, llvm::StringRef operation, std::uint64_t axis) {
  const GridQuery query = extended_query(value);
  return query.operation != nullptr && query.operation == operation && query.axis == axis;
}

bool is_scaled_by_group(const llvm::Value* value, llvm::StringRef operation, std::uint64_t axis) {
  const llvm::Operator* product = as_operation(value, llvm::Instruction::Mul);
  return product != nullptr && llvm::any_of(std::array{0U, 1U}, [&](unsigned side) {
           return is_query(product->getOperand(side), operation, axis) &&
                  is_query(product->getOperand(1 - side), "group_size", axis);
         });
}

// blockIdx * blockDim + threadIdx, and gridDim * blockDim. A kernel that asks for no more has no groups, and
// is then free to give a thread several items, or a vector a whole row.
GridQuery whole_grid_query(const llvm::Value* value) {
  const llvm::Operator* total = as_operation(value, llvm::Instruction::Add);
  for (std::uint64_t axis = 0; axis < 3; ++axis) {
    if (is_scaled_by_group(value, "group_count", axis)) return {"grid_size", axis};
    for (unsigned side = 0; total != nullptr && side < 2; ++side) {
      if (is_query(total->getOperand(side), "local_index", axis) &&
          is_scaled_by_group(total->getOperand(1 - side), "group_index", axis))
        return {"index", axis};
    }
  }
  return {};
}

Value float_comparison(llvm::CmpInst::Predicate predicate, Value a, Value b) {
  switch (predicate) {
    case llvm::CmpInst::FCMP_FALSE: return constant(IK_BOOL, 0);
    case llvm::CmpInst::FCMP_OEQ: return compare("eq", a, b);
    case llvm::CmpInst::FCMP_OLT: return compare("lt", a, b);
    case llvm::CmpInst::FCMP_OLE: return compare("le", a, b);
    case llvm::CmpInst::FCMP_OGT: return compare("lt", b, a);
    case llvm::CmpInst::FCMP_OGE: return compare("le", b, a);
    case llvm::CmpInst::FCMP_ONE: return apply("or", {compare("lt", a, b), compare("lt", b, a)});
    case llvm::CmpInst::FCMP_ORD: return apply("and", {compare("eq", a, a), compare("eq", b, b)});
    default: return negation(float_comparison(llvm::CmpInst::getInversePredicate(predicate), a, b));
  }
}

}  // namespace

Values Translator::compute(const llvm::Operator& made) {
  const unsigned opcode = made.getOpcode();
  if (Instruction::isBinaryOp(opcode)) return {binary(made)};
  if (Instruction::isCast(opcode)) return {cast(made)};
  if (const auto* test = dyn_cast<llvm::CmpInst>(&made)) return {comparison(*test)};
  switch (opcode) {
    case Instruction::FNeg: return {apply("neg", {operand(made.getOperand(0))})};
    case Instruction::Freeze: return parts(made.getOperand(0));
    case Instruction::ExtractValue:
    case Instruction::InsertValue:
    case Instruction::ExtractElement:
    case Instruction::InsertElement: return aggregate(llvm::cast<Instruction>(made));
    default:
      throw Refusal(std::string("`") + Instruction::getOpcodeName(opcode) +
                    "` is not supported in device code");
  }
}

Value Translator::binary(const llvm::Operator& made) {
  struct Form {
    const char* name;
    Sign sign = Sign::is_signed;
  };
  static const std::map<unsigned, Form> forms{{Instruction::Add, {"add"}},
                                              {Instruction::FAdd, {"add"}},
                                              {Instruction::Sub, {"sub"}},
                                              {Instruction::FSub, {"sub"}},
                                              {Instruction::Mul, {"mul"}},
                                              {Instruction::FMul, {"mul"}},
                                              {Instruction::SDiv, {"div"}},
                                              {Instruction::FDiv, {"div"}},
                                              {Instruction::UDiv, {"div", Sign::is_unsigned}},
                                              {Instruction::SRem, {"rem"}},
                                              {Instruction::FRem, {"fmod"}},
                                              {Instruction::URem, {"rem", Sign::is_unsigned}},
                                              {Instruction::Shl, {"shl"}},
                                              {Instruction::AShr, {"shr"}},
                                              {Instruction::LShr, {"shr", Sign::is_unsigned}},
                                              {Instruction::And, {"and"}},
                                              {Instruction::Or, {"or"}},
                                              {Instruction::Xor, {"xor"}}};
  const ik_type type = scalar_type(made.getType());
  if (const GridQuery query = whole_grid_query(&made); query.operation != nullptr)
    return convert(operation(query.operation, IK_I64, {}, {query.axis}), type);

  const llvm::Value *left = made.getOperand(0), *right = made.getOperand(1);
  // The distance between two pointers needs no generic addresses, which OpenCL lacks.
  const auto *from = dyn_cast<llvm::PtrToIntOperator>(right), *to = dyn_cast<llvm::PtrToIntOperator>(left);
  if (made.getOpcode() == Instruction::Sub && from != nullptr && to != nullptr) {
    const llvm::Value* root = origins_.of(from->getPointerOperand()).root;
    if (root != nullptr && root == origins_.of(to->getPointerOperand()).root) {
      return convert(apply("sub", {distance_from_root(to->getPointerOperand()),
                                   distance_from_root(from->getPointerOperand())}),
                     type);
    }
  }
  // The IR's shifts mask their count themselves.
  if (const llvm::Operator* masked = as_operation(right, Instruction::And);
      masked != nullptr && Instruction::isShift(made.getOpcode())) {
    const auto* mask = dyn_cast<llvm::ConstantInt>(masked->getOperand(1));
    if (mask != nullptr && mask->equalsInt(width_of(type) - 1)) right = masked->getOperand(0);
  }
  const Form& form = forms.at(made.getOpcode());
  return apply(form.name, {operand(left), operand(right)}, form.sign);
}

// Signed overflow is undefined in C++, so x[i + 1] is next to x[i], and the two can share an address.
Value Translator::widened(const llvm::Value* integer, Sign sign, unsigned depth) {
  if (const GridQuery query = grid_query(integer); query.operation != nullptr)
    return operation(query.operation, IK_I64, {}, {query.axis});
  const auto* made = dyn_cast<llvm::OverflowingBinaryOperator>(integer);
  if (made != nullptr && sign == Sign::is_signed && made->hasNoSignedWrap() &&
      made->getOpcode() != Instruction::Shl && depth < 8 &&
      llvm::any_of(made->operands(), llvm::IsaPred<llvm::ConstantInt>)) {
    const char* name = made->getOpcode() == Instruction::Add   ? "add"
                       : made->getOpcode() == Instruction::Sub ? "sub"
                                                               : "mul";
    return apply(
        name, {widened(made->getOperand(0), sign, depth + 1), widened(made->getOperand(1), sign, depth + 1)});
  }
  return convert(operand(integer), IK_I64, sign);
}

Value Translator::cast(const llvm::Operator& made) {
  const llvm::Value* source = made.getOperand(0);
  const ik_type type = scalar_type(made.getType());
  switch (made.getOpcode()) {
    case Instruction::BitCast: return reinterpret(operand(source), type);
    case Instruction::PtrToInt: return convert(reinterpret(operand(source), IK_I64), type);
    case Instruction::IntToPtr: {
      const Value number = convert(operand(source), IK_I64, Sign::is_unsigned);
      const llvm::Value* behind = isa<Instruction>(made) ? pointer_behind(source) : nullptr;
      if (behind == nullptr) return reinterpret(number, origins_.of(&made).space);
      const Value base = operand(behind), moved = apply("sub", {number, reinterpret(base, IK_I64)});
      if (origins_.of(&made).root != nullptr)
        distances_[&made] = apply("add", {distance_from_root(behind), moved});
      return offset(base, moved, 1);
    }
    case Instruction::ZExt:
      if (type == IK_I64) return widened(source, Sign::is_unsigned);
      [[fallthrough]];
    case Instruction::UIToFP: return convert(operand(source), type, Sign::is_unsigned);
    default: {
      const Value value = operand(source), converted = convert(value, type);
      return value.type == IK_BOOL ? apply("sub", {constant(type, 0), converted}) : converted;
    }
  }
}

Value Translator::comparison(const llvm::CmpInst& test) {
  const llvm::Value *left = test.getOperand(0), *right = test.getOperand(1);
  if (test.isFPPredicate()) return float_comparison(test.getPredicate(), operand(left), operand(right));
  Sign sign = test.isUnsigned() ? Sign::is_unsigned : Sign::is_signed;
  Value a, b;
  if (!left->getType()->isPointerTy()) {
    a = operand(left);
    b = operand(right);
  } else if (const Origin origin = origins_.of(left);
             origin.root != nullptr && origin == origins_.of(right)) {
    a = distance_from_root(left);
    b = distance_from_root(right);
    sign = Sign::is_signed;
  } else {
    // An address in shared memory may well be 0, so only generic ones compare with null.
    const ik_type space = origin.space == origins_.of(right).space ? origin.space : IK_PTR;
    a = pointer_as(left, space);
    b = pointer_as(right, space);
  }
  if (test.isEquality()) return compare(test.getPredicate() == llvm::CmpInst::ICMP_EQ ? "eq" : "ne", a, b);
  if (llvm::ICmpInst::isGT(test.getPredicate()) || llvm::ICmpInst::isGE(test.getPredicate())) std::swap(a, b);
  return compare(test.isStrictPredicate() ? "lt" : "le", a, b, sign);
}

Values Translator::aggregate(const Instruction& instruction) {
  Values whole = parts(instruction.getOperand(0));
  const bool inserts = isa<llvm::InsertValueInst, llvm::InsertElementInst>(instruction);
  std::vector<unsigned> path;
  if (const auto* taken = dyn_cast<llvm::ExtractValueInst>(&instruction)) {
    path = taken->getIndices().vec();
  } else if (const auto* put = dyn_cast<llvm::InsertValueInst>(&instruction)) {
    path = put->getIndices().vec();
  } else {
    const auto* lane = dyn_cast<llvm::ConstantInt>(instruction.getOperand(inserts ? 2 : 1));
    if (lane == nullptr || lane->uge(whole.size()))
      throw Refusal("a lane of a vector type must be chosen by a constant in its range");
    path = {static_cast<unsigned>(lane->getZExtValue())};
  }

  llvm::Type* type = instruction.getOperand(0)->getType();
  auto first = whole.begin();
  for (const unsigned index : path) {
    const auto part = [&](unsigned i) { return type->getContainedType(type->isStructTy() ? i : 0); };
    for (unsigned i = 0; i < index; ++i) first += std::ssize(scalars_of(part(i), layout_));
    type = part(index);
  }
  if (!inserts) return {first, first + std::ssize(scalars_of(type, layout_))};
  for (const Value& part : parts(instruction.getOperand(1)))
    *first++ = is_pointer(part.type) ? convert(part, IK_PTR) : part;
  return whole;
}

}  // namespace isokern::cudacxx
