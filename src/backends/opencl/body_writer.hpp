// Writes a kernel's statements as OpenCL C. Its members are in emit_arithmetic.cpp, emit_memory.cpp,
// emit_groups.cpp and emit_control.cpp.
#pragma once

#include <set>

#include "backends/opencl/plan.hpp"
#include "platform/text.hpp"

namespace isokern::backends::opencl {

using namespace ir;

// Every pointer is to bytes. Those to parameters are in the address space that the macro PARAMETER names.
std::string_view c_type(Type type);
// The `type` that a pointer of type `space` points to.
std::string dereference(Type type, Type space, const std::string& pointer, std::string_view qualifier = "");

// The entry declares each parameter that is used, and index0, grid_size0, group_index0 and so on.
class BodyWriter {
 public:
  BodyWriter(const ItemProgram& program, std::vector<std::size_t> table_offsets);

  void write();

  static std::string variable(ValueId value) { return format("v$", value); }

  std::set<std::string> functions;  // that the statements call
  std::string declarations, statements;

 private:
  struct Destination {
    const Instruction* construct = nullptr;
    bool exit_is_named = false, repeat_is_named = false;
  };

  template <class... Arguments>
  void line(std::string_view pattern, const Arguments&... arguments) {
    statements += std::string(2 * depth_, ' ') + format(pattern, arguments...) + "\n";
  }
  void define(ValueId value, const std::string& expression);
  const std::string& operand(const Instruction& instruction, std::size_t i) const {
    return names_[instruction.operands[i]];
  }

  static std::string constant(Type type, std::uint64_t bits);
  std::string pure_value(const Instruction& instruction);
  std::string float_arithmetic(Op op, Type type, const std::vector<std::string>& in);
  std::string approximation(Op op, const std::vector<std::string>& in);
  static std::string integer_arithmetic(Op op, Type type, const std::vector<std::string>& in);
  std::string before_narrowing(const std::string& value, Type to);
  std::string convert(const std::string& value, Type from, Type to);

  std::string declare_array(const Instruction& array);
  void write_access(const Instruction& access);
  void write_atomic(const Instruction& atomic);
  void write_fence(Scope scope);

  void write_group_operation(const Instruction& instruction);
  std::string native_warp_operation(const Instruction& instruction, const std::string& word);
  std::string emulated_warp_operation(const Instruction& instruction, const std::string& word);
  std::string warp_operation(const Instruction& instruction, const std::string& word);
  std::string scratch();

  // Falling off the region's end does what a break to `falls_to` would.
  void write_region(const Region& region, Label falls_to, Label innermost_loop);
  void write_construct(const Instruction& construct, Label innermost_loop);
  void write_jump(const Instruction& jump, Label falls_to, Label innermost_loop);
  void pass(const Values& sources, const Values& targets);

  const ItemProgram& program_;
  const Function& kernel_;
  std::vector<std::size_t> table_offsets_;
  std::vector<std::string> names_;
  std::vector<Destination> destinations_;
  std::size_t depth_ = 0;
  bool has_scratch_ = false;
};

}  // namespace isokern::backends::opencl
