// Writes one version of a kernel as PTX. Its members are in emit_arithmetic.cpp, emit_memory.cpp,
// emit_group.cpp and emit_control.cpp.
#pragma once

#include <map>

#include "backends/cuda/emitter.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cuda {

using namespace ir;

// The entry under construction. An integer of under 32 bits is kept extended in a 32-bit register.
class EntryText {
 public:
  template <class... Arguments>
  void line(std::string_view pattern, const Arguments&... arguments) {
    body += "  " + format(pattern, arguments...) + ";\n";
  }
  // The first operand is a new register of this type, which it gives.
  template <class... Operands>
  std::string assign(Type type, std::string_view instruction, const Operands&... operands) {
    const std::string result = new_register(type);
    body += format("  $ $", instruction, result);
    ((body += format(", $", operands)), ...);
    body += ";\n";
    return result;
  }

  std::string new_register(Type type);
  std::string new_label() { return format("L$", label_count_++); }
  void place(const std::string& label) { body += label + ":\n"; }
  std::string register_declarations() const;

  std::string body, local_declarations;
  std::uint64_t local_count = 0;
  bool is_volta = true;
  bool is_in_parts = false;                         // whether GridPart::first matters
  std::map<ValueId, std::uint64_t> shared_offsets;  // of the arrays that are in `extra_shared`
  std::uint64_t extra_shared_bytes = 0;

 private:
  std::array<unsigned, 5> register_counts_{};
  unsigned label_count_ = 0;
};

// As an instruction that computes on the register names it: pred, s32, u64, f32.
std::string_view register_type(Type type);
// pred, b32 or b64.
std::string_view bits_type(Type type);

class BodyWriter {
 public:
  // `index` and `grid_size` are 64-bit registers.
  BodyWriter(EntryText& out, const Function& kernel, std::array<std::string, 3> index,
             std::array<std::string, 3> grid_size);

  // Ends by branching to `done`.
  void write(const std::string& done);

 private:
  struct Target {
    std::string label;
    const Values* receivers = nullptr;
  };

  std::string constant(Type type, std::uint64_t bits);
  std::optional<std::uint64_t> constant_bits(ValueId value) const;
  // An instruction whose suffix is the register type of its result.
  template <class... Operands>
  std::string typed(Type type, std::string_view instruction, const Operands&... operands) {
    return out_.assign(type, format("$.$", instruction, register_type(type)), operands...);
  }

  std::string pure_value(const Instruction& instruction);
  std::string float_arithmetic(Op op, Type type, const std::vector<std::string>& in);
  std::string integer_arithmetic(const Instruction& instruction, Type type,
                                 const std::vector<std::string>& in);
  std::string divide(const Instruction& instruction, Type type, const std::string& a, const std::string& b);
  std::string count_bits(Op op, Type type, const std::string& a);
  std::string compare(Op op, Type type, const std::string& a, const std::string& b);
  std::string convert(const std::string& value, Type from, Type to);
  std::string saturate(const std::string& value, Type from, Type to);
  std::string extend(Type type, const std::string& value);

  void load_parameters();
  std::string offset(const Instruction& instruction);
  std::string declare_local(const Instruction& local);
  std::string address(ValueId pointer) const;
  void write_access(const Instruction& access);

  std::string place_in_group(const Instruction& place);
  std::string shared_array(const Instruction& shared);
  std::string shuffle(const Instruction& instruction);
  std::string atomic(const Instruction& instruction);
  void write_group_operation(const Instruction& instruction);

  void write_region(const Region& region);
  void write_construct(const Instruction& construct);
  void pass(const Values& sources, const Values& targets);

  EntryText& out_;
  const Function& kernel_;
  std::array<std::string, 3> index_, grid_size_;
  std::vector<const Instruction*> definitions_;
  std::vector<std::string> registers_;
  std::vector<Target> exits_, repeats_;
};

}  // namespace isokern::backends::cuda
