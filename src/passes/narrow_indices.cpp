#include <algorithm>

#include "ir/pointers.hpp"
#include "passes/addresses.hpp"
#include "passes/launch_facts.hpp"
#include "passes/passes.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

// Every i64 gets a twin that holds its low 32 bits, and a bound on its magnitude. Where only the low bits
// matter, or the bound shows that they are all there is, the twin is used. The unused ones die later.
class Narrower {
 public:
  explicit Narrower(Function& kernel)
      : kernel_(kernel), out_(kernel), pointers_(kernel), is_plain_array_(kernel.types.size()) {
    for (const Parameter& parameter : kernel.parameters) {
      is_plain_array_[parameter.value] =
          kernel.type(parameter.value) == Type::global_pointer && !pointers_.use_of(parameter.value).escapes;
      if (kernel.type(parameter.value) == Type::i64) known(parameter.value).bound = small_number;
    }
    for_each_instruction(kernel.body, [&](const Instruction& made) {
      if (made.op != Op::local && made.op != Op::shared && made.op != Op::dynamic_shared) return;
      is_plain_array_[made.result()] = !pointers_.use_of(made.result()).escapes;
    });
    exclude_roaming_pointers();
  }

  void run() {
    out_.rewrite(
        [&](const Instruction& instruction) { return is_pure(instruction.op) && visit(instruction); });
  }

 private:
  static constexpr std::uint64_t unbounded = std::uint64_t{1} << 31;

  struct Known {
    ValueId twin = 0;
    std::uint64_t bound = unbounded;
  };

  // An index fits in 32 bits because its access is in bounds. That holds only if no other offset could bring
  // a far-off pointer back.
  void exclude_roaming_pointers() {
    const std::vector<const Instruction*> definitions = find_definitions(kernel_);
    const auto is_offset = [&](ValueId value) {
      return definitions[value] != nullptr && definitions[value]->op == Op::offset;
    };
    for_each_instruction(kernel_.body, [&](const Instruction& access) {
      if (!is_access(access.op) && !is_atomic(access.op)) return;
      const auto [base, displacement] = split_address(definitions, access.operands[0]);
      const bool near = displacement >= -small_displacement && displacement <= small_displacement;
      if (!near || (is_offset(base) && is_offset(definitions[base]->operands[0])))
        is_plain_array_[pointers_.roots[base]] = false;
    });
  }

  Known& known(ValueId value) {
    known_.resize(kernel_.types.size());
    return known_[value];
  }

  ValueId twin(ValueId value) {
    const ValueId made = known(value).twin;
    return made != 0 ? made : out_.emit(Op::convert, Type::i32, {value});
  }

  Values twins(const Values& values) {
    Values result;
    for (const ValueId value : values) result.push_back(out_.type(value) == Type::i64 ? twin(value) : value);
    return result;
  }

  bool replace_by_widened(ValueId wide, ValueId narrow, std::uint64_t bound) {
    const ValueId widened = out_.emit(Op::convert, Type::i64, {narrow});
    known(widened) = {narrow, bound};
    out_.replace(wide, widened);
    return true;
  }

  // An index in bounds is far from wrapping, so a small constant that was added in 32 bits can be added to
  // the address instead.
  ValueId narrow_offset(const Instruction& offset) {
    const auto at = [&](ValueId base, ValueId index) {
      return out_.emit(Op::offset, out_.type(base), {base, out_.emit(Op::convert, Type::i64, {index})},
                       offset.immediates);
    };
    const Definition widened = out_.definition(offset.operands[1]);
    const Definition sum = widened.op == Op::convert ? out_.definition(widened.operands[0]) : Definition();
    const std::int64_t added = sum.op == Op::add && width_of(out_.type(sum.operands[0])) == 32
                                   ? out_.integer_constant(sum.operands[1]).value_or(0)
                                   : 0;
    if (added == 0 || std::abs(added) > small_displacement)
      return at(offset.operands[0], twin(offset.operands[1]));
    return at(at(offset.operands[0], out_.emit(Op::convert, Type::i32, {sum.operands[0]})),
              out_.constant(Type::i32, added));
  }

  bool visit(const Instruction& instruction) {
    const ValueId result = instruction.result();
    const Type type = out_.type(result);
    if (instruction.op == Op::offset) {
      if (!is_plain_array_[pointers_.roots[result]] || out_.constant_bits(instruction.operands[1]))
        return false;
      out_.replace(result, narrow_offset(instruction));
      return true;
    }

    std::uint64_t bound = 0;
    const bool is_wide = !instruction.operands.empty() && out_.type(instruction.operands.back()) == Type::i64;
    for (const ValueId operand : instruction.operands) {
      if (out_.type(operand) == Type::i64) bound = std::max(bound, known(operand).bound);
    }
    const bool fits = is_wide && bound < unbounded;
    const bool truncates =
        is_wide && instruction.op == Op::convert && is_integer(type) && width_of(type) <= 32;
    if (truncates || (fits && (describe(instruction.op).form == Form::compare ||
                               (instruction.op == Op::convert && is_float(type))))) {
      out_.replace(result, out_.emit(instruction.op, type, twins(instruction.operands)));
      return true;
    }
    if (type != Type::i64) return false;
    if (fits && (instruction.op == Op::div || instruction.op == Op::rem || instruction.op == Op::min ||
                 instruction.op == Op::max)) {
      return replace_by_widened(result, out_.emit(instruction.op, twins(instruction.operands)), bound);
    }
    const Known derived = derive(instruction, bound);
    known(result) = {derived.twin, std::min(derived.bound, unbounded)};
    return false;
  }

  Known derive(const Instruction& instruction, std::uint64_t largest_bound) {
    const auto bound = [&](std::size_t i) { return known(instruction.operands[i]).bound; };
    const auto same_in_32_bits = [&] {
      return out_.emit(instruction.op, Type::i32, twins(instruction.operands));
    };
    const std::uint64_t bits = instruction.immediates[0];
    switch (instruction.op) {
      case Op::constant: return {0, std::min(bits, 0 - bits)};
      case Op::local_index: return {0, limits::group_items};
      case Op::convert: {
        const Type from = out_.type(instruction.operands[0]);
        return {0, is_integer(from) && width_of(from) <= 16 ? all_ones(from) : unbounded};
      }
      case Op::group_index:
      case Op::group_count:
      case Op::dynamic_size:
      case Op::index:
      case Op::grid_size: return {0, small_number};
      case Op::multiple_of: return {0, largest_bound};
      case Op::lane: return {same_in_32_bits(), 1024};
      case Op::add:
      case Op::sub: return {same_in_32_bits(), bound(0) + bound(1)};
      case Op::mul: return {same_in_32_bits(), bound(0) * bound(1)};
      case Op::neg:
      case Op::select: return {same_in_32_bits(), largest_bound};
      case Op::bit_and:
      case Op::bit_or:
      case Op::bit_xor: return {same_in_32_bits(), unbounded};
      default: return {};
    }
  }

  Function& kernel_;
  Writer out_;
  Pointers pointers_;
  std::vector<bool> is_plain_array_;
  std::vector<Known> known_;
};

}  // namespace

void narrow_indices(Function& kernel) { Narrower(kernel).run(); }

}  // namespace isokern::passes
