// The IR: typed SSA in a tree of regions.
//
// A region is a list of instructions whose last is a jump. A value is visible from its definition to the end
// of its region, so it leaves a construct (if, loop, block) only as a result: `break` ends the construct with
// that label and gives its results, and `continue` starts a loop's next round with new parameters.
#pragma once

#include <string>
#include <vector>

#include "ir/operations.hpp"
#include "ir/values.hpp"

namespace isokern::ir {

using Label = std::uint32_t;
using Immediates = std::array<std::uint64_t, 2>;

// A break to this label is a return.
inline constexpr Label function_label = 0;

namespace limits {
inline constexpr std::uint64_t text_bytes = 64 << 20;
inline constexpr std::uint64_t instructions = 500'000;  // in a kernel, after inlining
inline constexpr std::uint64_t nesting = 128;           // of constructs and calls together
inline constexpr std::uint64_t parameter_bytes = 4000;
inline constexpr std::uint64_t local_bytes = 64 << 10;
inline constexpr std::uint64_t data_bytes = 16 << 20;
inline constexpr std::uint64_t variable_bytes = std::uint64_t{1} << 40;
inline constexpr std::uint64_t alignment = 128;
inline constexpr std::uint64_t group_items = 1024;
}  // namespace limits

struct Position {
  std::uint32_t file = 0;  // 1 + an index into Module::files, or 0
  std::uint32_t line = 0;
  std::uint32_t text_line = 0;  // in the .ikm that it was parsed from
};

struct Instruction;
using Region = std::vector<Instruction>;

struct Instruction {
  Op op = Op::constant;
  // On a load, that nothing writes its memory during the launch. On a store, that nothing reads it.
  bool unshared = false;
  Label label = 0;  // a construct's own, or a jump's target
  Position position{};
  Immediates immediates{};
  Values operands{};  // a loop's are the first round's parameters
  Values results{};
  Values parameters{};  // of a loop
  std::vector<Region> regions{};

  ValueId result() const { return results.front(); }
};

struct Parameter {
  ValueId value = 0;
  Type element = Type::none;  // as in ik_parameter
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;
};

enum class FloatMode : std::uint8_t { exact, fused, fast };
inline constexpr std::array<std::string_view, 3> float_mode_names{"exact", "fused", "fast"};

struct Function {
  std::string name;
  bool is_kernel = false;
  FloatMode mode = FloatMode::exact;
  std::uint32_t rank = 0;  // of the grids that a kernel accepts, or 0 for any
  Position position;
  std::vector<Parameter> parameters;
  std::vector<Type> result_types;
  Region body;

  std::vector<Type> types{Type::none};
  Label label_count = 1;

  Type type(ValueId value) const { return types[value]; }
  ValueId add_value(Type type) {
    types.push_back(type);
    return static_cast<ValueId>(types.size() - 1);
  }
  Label add_label() { return label_count++; }
};

// Read-only bytes, which the operation `data` points to.
struct Data {
  std::string bytes;
  std::uint32_t alignment = 1;

  bool operator==(const Data&) const = default;
};

// An array that lasts between launches, which the operation `variable` points to.
struct ModuleVariable {
  std::string name;
  bool is_constant = false;   // only the host may write it
  Type element = Type::none;  // as in ik_parameter
  std::uint32_t element_size = 0;
  std::uint32_t alignment = 0;
  std::uint64_t length = 0;
  std::string initial{};  // empty for zeros

  std::uint64_t size() const { return length * element_size; }
  // Empty if it is well formed.
  std::string fault() const;
  bool operator==(const ModuleVariable&) const = default;
};

struct Module {
  std::vector<std::string> files;
  std::vector<Data> data;
  std::vector<Function> functions;
  // The runtime lowers what uses these two, so a back end never sees them.
  std::vector<ModuleVariable> variables{};
  std::vector<std::string> messages{};            // of `print`, `trap` and `fault`
  std::vector<std::vector<std::string>> notes{};  // for tools; none is empty
  std::string host_layout{};                      // that its arguments depend on, if they do

  // Throws, naming the kernels that there are.
  const Function& kernel(std::string_view name) const;
  // Equal data is kept once. Gives its index.
  std::size_t add_data(const Data& added);
  // `blur.cpp:41: kernel "blur"`, for the start of an error.
  std::string where(const Function& function, const Position& position) const;
};

// Where each parameter lies in the block that a launch passes.
struct ParameterLayout {
  explicit ParameterLayout(const Function& kernel);

  std::vector<std::uint32_t> offsets, sizes;
  std::uint64_t size = 0;
};

// Visits in program order, a construct before its contents. R is Region, const or not.
template <class R, class Visit>
void for_each_instruction(R& region, Visit&& visit) {
  for (auto& instruction : region) {
    visit(instruction);
    for (auto& inner : instruction.regions) for_each_instruction(inner, visit);
  }
}

// Whether `test` holds for any instruction, however deep.
template <class Test>
bool has_instruction(const Region& region, Test&& test) {
  bool found = false;
  for_each_instruction(region, [&](const Instruction& instruction) { found = found || test(instruction); });
  return found;
}
inline bool has_operation(const Region& region, Op op) {
  return has_instruction(region, [op](const Instruction& instruction) { return instruction.op == op; });
}
inline bool has_atomics(const Function& function) {
  return has_instruction(function.body,
                         [](const Instruction& instruction) { return is_atomic(instruction.op); });
}

// The instruction that gives each value, or null for a parameter of the function or of a loop.
std::vector<const Instruction*> find_definitions(const Function& function);

// What a kernel without calls asks of its launches.
struct GroupNeeds {
  explicit GroupNeeds(const Function& kernel);

  bool groups = false;
  bool warps = false;
  bool dynamic_shared = false;
  std::uint64_t shared_bytes = 0;  // static
};

// mask_divergence gives each atomic operation the active lanes as one more operand.
inline bool is_masked_atomic(const Function& function, const Instruction& instruction) {
  return is_atomic(instruction.op) && function.type(instruction.operands.back()) == Type::boolean;
}

// The type of what a load, store or atomic operation moves.
inline Type accessed_type(const Function& function, const Instruction& access) {
  return function.type(access.results.empty() ? access.operands[1] : access.result());
}

}  // namespace isokern::ir
