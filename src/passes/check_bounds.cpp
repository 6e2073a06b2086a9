#include "ir/pattern.hpp"
#include "isokern/c/base.h"
#include "passes/checks.hpp"
#include "passes/pointer_tracker.hpp"
#include "platform/text.hpp"

namespace isokern::passes {
namespace {

// A pointer's numbers are its offset, its array's size, and the size of an element or else 0.
class BoundsChecker {
 public:
  BoundsChecker(Module& module, Function& kernel) : module_(module), kernel_(kernel) {}

  void run() {
    bool has_started = false;
    out_.rewrite([&](const Instruction& instruction) {
      if (!std::exchange(has_started, true)) start_parameters();
      start_if_origin(instruction);
      pointers_.follow(instruction);
      if (is_access(instruction.op) || is_atomic(instruction.op)) check(instruction);
      return false;
    });
    out_.promote_variables();
  }

 private:
  ValueId number(std::uint64_t value) { return out_.constant(Type::i64, value); }

  void start(ValueId pointer, ValueId place, ValueId size, std::uint64_t element, std::string name) {
    pointers_.start(pointer, {place, size, number(element)});
    names_[pointer] = std::move(name);
  }

  ValueId add_parameter() {
    kernel_.parameters.push_back({kernel_.add_value(Type::i64)});
    return kernel_.parameters.back().value;
  }

  void start_parameters() {
    unsigned arrays = 0;
    for (const Parameter& parameter : std::vector(kernel_.parameters)) {
      const Type type = kernel_.type(parameter.value);
      if (type == Type::parameter_pointer)
        start(parameter.value, number(0), number(parameter.size), 0, "a struct that was passed by value");
      if (type != Type::global_pointer) continue;
      const ValueId place = add_parameter(), size = add_parameter();
      const bool is_untyped = parameter.element == Type::none && parameter.size == 1;
      start(parameter.value, place, size, is_untyped ? 0 : parameter.size,
            format("array argument $", ++arrays));
    }
  }

  void start_if_origin(const Instruction& instruction) {
    const std::uint64_t first = instruction.immediates[0];
    const auto whole = [&](ValueId size, std::uint64_t element, std::string name) {
      start(instruction.result(), number(0), size, element, std::move(name));
    };
    switch (instruction.op) {
      case Op::local: return whole(number(first), 0, "a local array");
      case Op::shared: return whole(number(first), 0, "a shared array");
      case Op::dynamic_shared:
        return whole(out_.emit(Op::dynamic_size, Type::i64, {}), 0, "the dynamic shared memory");
      case Op::data: return whole(number(module_.data[first].bytes.size()), 0, "a table");
      case Op::variable: {
        const ModuleVariable& variable = module_.variables[first];
        return whole(number(variable.size()), variable.element_size,
                     format("the variable \"$\"", variable.name));
      }
      default: return;
    }
  }

  void check(const Instruction& access) {
    const ValueId pointer = access.operands[0];
    if (!pointers_.may_know(pointer)) return;
    const PointerTracker::Numbers numbers = pointers_.numbers_of(pointer);
    const ValueId offset = numbers[0], size = numbers[1], element = numbers[2];
    const std::uint64_t bytes = size_of(accessed_type(kernel_, access));
    const ValueId limit = out_.emit(Op::max, {out_.emit(Op::sub, {size, number(bytes - 1)}), number(0)});
    const auto as_unsigned = [&](ValueId value) { return out_.emit(Op::convert, Type::u64, {value}); };
    out_.when(out_.emit(Op::le, {as_unsigned(limit), as_unsigned(offset)}), [&] {
      const ValueId is_untyped = out_.emit(Op::eq, {element, number(0)});
      const ValueId unit = out_.emit(Op::select, {is_untyped, number(bytes), element});
      // An access that starts inside is named by the element where it leaves.
      const ValueId outside =
          out_.emit(Op::select, {out_.emit(Op::lt, {offset, number(0)}),
                                 out_.emit(Op::sub, {offset, out_.emit(Op::sub, {unit, number(1)})}),
                                 out_.emit(Op::max, {offset, size})});
      module_.messages.push_back(message(access));
      out_.emit(Op::fault, Type::none,
                {out_.emit(Op::div, {outside, unit}), out_.emit(Op::div, {size, unit})},
                {module_.messages.size() - 1, IK_ERROR_INDEX});
    });
  }

  std::string message(const Instruction& access) {
    const ValueId origin = pointers_.origin_of(access.operands[0]);
    const bool reads = is_load(access.op) || access.op == Op::atomic_load;
    const std::array<PrintArgument, 4> parts{
        {{.string = reads ? "read" : "wrote"},
         {.type = Type::i64},
         {.string = origin != 0 ? std::string_view(names_[origin]) : "an array"},
         {.type = Type::i64}}};
    return fill_in_strings("%s element %d of %s, which has %d elements", parts);
  }

  Module& module_;
  Function& kernel_;
  Writer out_{kernel_};
  PointerTracker pointers_{out_, {unknown_place, unknown_size, 0}};
  std::unordered_map<ValueId, std::string> names_;
};

}  // namespace

void check_bounds(Module& module, Function& kernel) { BoundsChecker(module, kernel).run(); }

}  // namespace isokern::passes
