#include "ir/verify.hpp"

#include <algorithm>
#include <set>

#include "platform/text.hpp"

namespace isokern::ir {
namespace {

class FunctionVerifier {
 public:
  FunctionVerifier(const Module& module, const Function& function, Stage stage)
      : module_(module),
        function_(function),
        stage_(stage),
        position_(function.position),
        visible_(function.types.size()),
        defined_(function.types.size()),
        open_(function.label_count),
        label_used_(function.label_count) {}

  void run() {
    if (function_.is_kernel) check_kernel_signature();
    for (const Parameter& parameter : function_.parameters) define(parameter.value);
    check_region(function_.body);
  }

 private:
  void require(bool condition, const char* fault) const {
    if (!condition) fail(fault);
  }
  [[noreturn]] void fail(const std::string& fault) const {
    throw InvalidIr(module_, function_, position_, fault);
  }

  void check_kernel_signature() const {
    require(function_.result_types.empty(), "returns a value");
    require(function_.rank <= 3, "has a rank above 3");
    for (const Parameter& parameter : function_.parameters) {
      const Type type = function_.type(parameter.value);
      if (is_number(type)) continue;
      if (type != Type::global_pointer && type != Type::parameter_pointer) {
        fail(format("has a parameter of type $", name_of(type)));
      }
      require(parameter.size != 0 && std::has_single_bit(parameter.alignment) &&
                  parameter.size % parameter.alignment == 0,
              "has a parameter whose size and alignment disagree");
      require(parameter.element == Type::none ||
                  (is_number(parameter.element) && size_of(parameter.element) == parameter.size &&
                   parameter.alignment == parameter.size),
              "has a parameter whose size and element type disagree");
      require(parameter.alignment <= (type == Type::global_pointer ? limits::alignment : 16),
              "has a parameter that is aligned to more than 16 bytes (128 for an array's element)");
    }
    const std::uint64_t size = ParameterLayout(function_).size;
    if (size > limits::parameter_bytes) {
      fail(format("has $ bytes of parameters, and the limit is $; pass an array", size,
                  limits::parameter_bytes));
    }
  }

  void define(ValueId value) {
    require(function_.type(value) != Type::none, "has a value of type void");
    require(!defined_[value], "defines a value twice");
    defined_[value] = visible_[value] = true;
  }

  std::vector<Type> types_of(const Values& values) const {
    std::vector<Type> types;
    for (const ValueId value : values) types.push_back(function_.type(value));
    return types;
  }

  void require_types(const Values& values, const std::vector<Type>& expected, std::string_view what) const {
    if (types_of(values) == expected) return;
    const auto show = [](const std::vector<Type>& types) {
      return join(types, ", ", [](Type type) { return name_of(type); });
    };
    fail(format("gives ($) to `$`, which takes ($)", show(types_of(values)), what, show(expected)));
  }

  void check_region(const Region& region) {
    for (const Instruction& instruction : region) {
      position_ = instruction.position;
      require(!is_jump(instruction.op) || &instruction == &region.back(), "has code after a jump");
      check_instruction(instruction);
      for (const ValueId result : instruction.results) define(result);
    }
    require(!region.empty() && is_jump(region.back().op), "has a region that does not end in a jump");
    for (const Instruction& instruction : region) {
      for (const ValueId result : instruction.results) visible_[result] = false;
    }
  }

  void check_instruction(const Instruction& instruction) {
    if (stage_ == Stage::stored && is_internal(instruction.op)) {
      fail(format("uses `$`, which only the compiler may", name_of(instruction.op)));
    }
    for (const ValueId operand : instruction.operands)
      require(visible_[operand], "uses a value outside its scope");
    if (is_construct(instruction.op)) {
      check_construct(instruction);
    } else if (is_jump(instruction.op)) {
      check_jump(instruction);
    } else if (instruction.op == Op::call) {
      check_call(instruction);
    } else if (describe(instruction.op).form != Form::control) {
      verify_operation(module_, function_, instruction, stage_);
    }
  }

  void check_construct(const Instruction& construct) {
    require(construct.label != function_label && !label_used_[construct.label], "uses a label twice");
    require(construct.regions.size() == (construct.op == Op::if_ ? 2U : 1U),
            "has an `if` without its `else`, or the reverse");
    require(construct.op == Op::loop || construct.parameters.empty(), "has parameters on what is not a loop");
    require_types(construct.operands,
                  construct.op == Op::if_ ? std::vector{Type::boolean} : types_of(construct.parameters),
                  name_of(construct.op));
    label_used_[construct.label] = true;
    open_[construct.label] = &construct;
    for (const ValueId parameter : construct.parameters) define(parameter);
    for (const Region& region : construct.regions) check_region(region);
    for (const ValueId parameter : construct.parameters) visible_[parameter] = false;
    open_[construct.label] = nullptr;
  }

  void check_jump(const Instruction& jump) const {
    require(jump.results.empty(), "takes a result from a jump");
    if (jump.op == Op::break_ && jump.label == function_label) {
      require_types(jump.operands, function_.result_types, "return");
      return;
    }
    const Instruction* target = open_[jump.label];
    require(target != nullptr, "jumps to a label that it is not inside");
    require(jump.op == Op::break_ || target->op == Op::loop, "continues what is not a loop");
    require_types(jump.operands, types_of(jump.op == Op::break_ ? target->results : target->parameters),
                  name_of(jump.op));
  }

  void check_call(const Instruction& call) const {
    const Function& callee = module_.functions.at(call.immediates[0]);
    if (callee.is_kernel) fail(format("calls the kernel \"$\"", callee.name));
    std::vector<Type> expected;
    expected.reserve(callee.parameters.size());
    for (const Parameter& parameter : callee.parameters) expected.push_back(callee.type(parameter.value));
    require_types(call.operands, expected, callee.name);
    if (types_of(call.results) != callee.result_types)
      fail(format("expects other results of \"$\"", callee.name));
  }

  const Module& module_;
  const Function& function_;
  Stage stage_;
  Position position_;
  std::vector<bool> visible_, defined_;
  std::vector<const Instruction*> open_;
  std::vector<bool> label_used_;
};

// Measures each function as it would be with all its calls inlined, without inlining them.
class CallGraphVerifier {
 public:
  explicit CallGraphVerifier(const Module& module) : module_(module), sizes_(module.functions.size()) {}

  void run() {
    for (std::size_t index = 0; index < sizes_.size(); ++index) measure(index, 0);
  }

 private:
  struct Size {
    enum class State { unvisited, open, done } state = State::unvisited;
    std::uint64_t instructions = 0, depth = 0;
  };

  const Size& measure(std::size_t index, std::uint64_t outer_depth) {
    Size& size = sizes_[index];
    if (size.state == Size::State::unvisited) {
      size.state = Size::State::open;
      const Function& function = module_.functions[index];
      measure_region(function, function.body, size, outer_depth, 0);
      size.state = Size::State::done;
    }
    return size;
  }

  void measure_region(const Function& function, const Region& region, Size& size, std::uint64_t outer_depth,
                      std::uint64_t depth) {
    for (const Instruction& instruction : region) {
      const auto fail = [&](const std::string& fault) {
        throw InvalidIr(module_, function, instruction.position, fault);
      };
      const auto reach = [&](std::uint64_t reached) {
        size.depth = std::max(size.depth, reached);
        if (outer_depth + reached > limits::nesting)
          fail(format("nests branches, loops and calls more than $ deep", limits::nesting));
      };
      reach(depth);
      ++size.instructions;
      for (const Region& inner : instruction.regions)
        measure_region(function, inner, size, outer_depth, depth + 1);
      if (instruction.op == Op::call) {
        const std::size_t index = instruction.immediates[0];
        if (sizes_[index].state == Size::State::open) {
          fail(format("calls \"$\" recursively, which devices cannot do", module_.functions[index].name));
        }
        const Size& callee = measure(index, outer_depth + depth + 1);
        size.instructions += callee.instructions;
        reach(depth + 1 + callee.depth);
      }
      if (size.instructions > limits::instructions)
        fail(format("has more than $ instructions, with its calls", limits::instructions));
    }
  }

  const Module& module_;
  std::vector<Size> sizes_;
};

}  // namespace

void verify(const Module& module, const Function& function, Stage stage) {
  FunctionVerifier(module, function, stage).run();
}

void verify(const Module& module) {
  std::set<std::string_view> names;
  for (const Function& function : module.functions) {
    if (!names.insert(function.name).second)
      throw InvalidIr(module, function, function.position, "is defined twice");
    verify(module, function, Stage::stored);
  }
  CallGraphVerifier(module).run();
}

}  // namespace isokern::ir
