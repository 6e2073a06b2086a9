#include "passes/restrict_to_piece.hpp"

#include <algorithm>

#include "ir/pattern.hpp"
#include "ir/pointers.hpp"
#include "ir/verify.hpp"
#include "isokern/c/base.h"
#include "passes/pointer_tracker.hpp"
#include "platform/text.hpp"

namespace isokern::passes {
namespace {

class PieceWriter {
 public:
  PieceWriter(Module& module, Function& kernel)
      : module_(module), kernel_(kernel), alignments_(kernel.parameters.size(), 1) {}

  std::vector<std::uint64_t> run() {
    refuse_unchecked_accesses();
    bool has_started = false;
    out_.rewrite([&](Instruction& instruction) {
      if (!std::exchange(has_started, true)) start_parameters();
      for (ValueId& operand : instruction.operands) operand = out_.current(operand);
      offsets_.follow(instruction);
      if (is_access(instruction.op) || is_atomic(instruction.op)) check(instruction);
      return place_in_whole(instruction);
    });
    out_.promote_variables();
    return std::move(alignments_);
  }

 private:
  using Added = std::array<ValueId, 4>;
  struct Part {
    std::size_t parameter, number;
    Added added;
  };

  static bool changes_memory(Op op) { return is_store(op) || is_atomic(op); }

  void refuse_unchecked_accesses() const {
    const Pointers pointers(kernel_);
    const std::vector<const Instruction*> definitions = find_definitions(kernel_);
    for_each_instruction(kernel_.body, [&](const Instruction& access) {
      if (!is_access(access.op) && !is_atomic(access.op)) return;
      const Type space = kernel_.type(access.operands[0]);
      if (space != Type::global_pointer && space != Type::pointer) return;
      const ValueId root = pointers.roots[access.operands[0]];
      if (space == Type::global_pointer &&
          std::ranges::count(kernel_.parameters, root, &Parameter::value) != 0)
        return;
      const auto refuse = [&](const std::string& fault) {
        throw InvalidIr(module_, kernel_, access.position, "cannot be split: " + fault);
      };
      const Instruction* made = definitions[root];
      if (made == nullptr || made->op != Op::variable)
        return refuse("it uses a pointer that cannot be traced to one array argument");
      if (changes_memory(access.op)) {
        refuse(format("it writes the variable \"$\", of which each device has its own copy",
                      module_.variables[made->immediates[0]].name));
      }
    });
  }

  ValueId number(std::uint64_t value) { return out_.constant(Type::i64, value); }

  Added add_parameters() {
    Added added{};
    for (ValueId& value : added) kernel_.parameters.push_back({value = kernel_.add_value(Type::i64)});
    return added;
  }

  void start_parameters() {
    for (Added& axis : axes_) axis = add_parameters();
    for (std::size_t i = 0; i < alignments_.size(); ++i) {
      const Parameter array = kernel_.parameters[i];
      if (kernel_.type(array.value) != Type::global_pointer) continue;
      const Part part{i, parts_.size() + 1, add_parameters()};
      // Where the whole array would start.
      const ValueId back = out_.emit(Op::neg, {part.added[PieceParameters::first_held]});
      const ValueId whole = out_.emit(Op::offset, Type::global_pointer, {array.value, back}, {array.size});
      out_.replace(array.value, whole);
      offsets_.start(whole, {number(0), number(0), number(0)});
      parts_.emplace(whole, part);
    }
  }

  bool place_in_whole(const Instruction& source) {
    const Op op = source.op;
    if (op != Op::index && op != Op::grid_size && op != Op::group_index && op != Op::group_count)
      return false;
    const std::uint64_t axis = source.immediates[0];
    if (kernel_.rank != 0 && axis != kernel_.rank - 1) return false;
    const auto after = [&](std::size_t first) {
      return out_.emit(Op::add, {out_.emit(op, Type::i64, {}, source.immediates), axes_[axis][first]});
    };
    out_.replace(source.result(), op == Op::index         ? after(PieceParameters::first_item)
                                  : op == Op::group_index ? after(PieceParameters::first_group)
                                  : op == Op::grid_size   ? axes_[axis][PieceParameters::items]
                                                          : axes_[axis][PieceParameters::groups]);
    return true;
  }

  void check(const Instruction& access) {
    const ValueId pointer = access.operands[0];
    const auto found = offsets_.may_know(pointer) ? parts_.find(offsets_.origin_of(pointer)) : parts_.end();
    if (found == parts_.end()) return;
    const Part& part = found->second;
    const bool writes = changes_memory(access.op);
    const std::uint64_t bytes = size_of(accessed_type(kernel_, access));
    std::uint64_t& alignment = alignments_[part.parameter];
    alignment = std::max(alignment, is_access(access.op) ? access.immediates[0] : bytes);

    const ValueId first = part.added[writes ? PieceParameters::first_owned : PieceParameters::first_held],
                  count = part.added[writes ? PieceParameters::owned : PieceParameters::held],
                  element = number(kernel_.parameters[part.parameter].size),
                  offset = offsets_.numbers_of(pointer)[0];
    const ValueId inside = out_.emit(Op::sub, {offset, out_.emit(Op::mul, {first, element})});
    const ValueId room = out_.emit(Op::sub, {out_.emit(Op::mul, {count, element}), number(bytes - 1)});
    const auto as_unsigned = [&](ValueId value) { return out_.emit(Op::convert, Type::u64, {value}); };
    const ValueId limit = as_unsigned(out_.emit(Op::max, {room, number(0)}));
    out_.when(out_.emit(Op::le, {limit, as_unsigned(inside)}), [&] {
      module_.messages.push_back(message(writes, part.number));
      out_.emit(Op::fault, Type::none,
                {out_.emit(Op::div, {offset, element}), first, out_.emit(Op::add, {first, count})},
                {module_.messages.size() - 1, IK_ERROR_INDEX});
    });
  }

  // isokern/scaling/piece_advice.hpp reads the element and the array from this text.
  static std::string message(bool writes, std::size_t array) {
    const std::string name = std::to_string(array);
    const std::array<PrintArgument, 4> parts{
        {{.type = Type::i64}, {.string = name}, {.type = Type::i64}, {.type = Type::i64}}};
    return fill_in_strings(
        writes ? "wrote element %d of array argument %s, of which its piece of the launch owns [%d, %d)"
               : "read element %d of array argument %s, of which its piece of the launch has [%d, %d)",
        parts);
  }

  Module& module_;
  Function& kernel_;
  std::vector<std::uint64_t> alignments_;
  Writer out_{kernel_};
  PointerTracker offsets_{out_, {}};  // the first number is in bytes, from the whole array's start
  std::array<Added, 3> axes_{};
  std::unordered_map<ValueId, Part> parts_;
};

}  // namespace

std::vector<std::uint64_t> restrict_to_piece(Module& module, Function& kernel) {
  return PieceWriter(module, kernel).run();
}

}  // namespace isokern::passes
