// Writes one version of a kernel as LLVM IR. Its members are in the files emit_*.cpp.
#pragma once

#include <functional>
#include <set>

#include "backends/cpu/emitter.hpp"
#include "platform/text.hpp"

namespace isokern::backends::cpu {

using namespace ir;

// An LLVM value, with what is needed to spell its type.
struct Typed {
  Type type = Type::none;
  bool vector = false;
  std::string name;
};

// The function under construction, shared by the versions in it.
struct FunctionText {
  std::string text;
  std::set<std::string> declarations;
  std::uint64_t scratch_bytes = 0;
  unsigned name_count = 0;
  std::string block = "entry";
};

class BodyWriter {
 public:
  // The text around it defines %parameters, %scratch, %x, %y, %z and the other members of RowSpan.
  BodyWriter(FunctionText& out, const Function& kernel, const EmitOptions& options);

  // Ends by branching to `done`.
  void write(const std::string& done);

 private:
  // An edge into a block that merges values.
  struct Incoming {
    std::string block;
    std::vector<Typed> values;
  };
  struct Target {
    std::string block;
    const Values* receivers = nullptr;
    std::vector<Incoming> incoming;
  };

  template <class... Arguments>
  void line(std::string_view pattern, const Arguments&... arguments) {
    out_.text += "  " + format(pattern, arguments...) + "\n";
  }
  template <class... Arguments>
  Typed assign(Type type, bool vector, std::string_view pattern, const Arguments&... arguments) {
    Typed result{type, vector, "%" + fresh_name()};
    line("$ = $", result.name, format(pattern, arguments...));
    return result;
  }

  std::string fresh_name() { return format("v$", out_.name_count++); }
  std::string spell(Type type, bool vector) const;
  std::string type_of(const Typed& value) const { return spell(value.type, value.vector); }
  std::string typed(const Typed& value) const { return type_of(value) + " " + value.name; }
  // As an overloaded intrinsic's name has it.
  std::string suffix(Type type, bool vector) const;
  Typed call(const std::string& intrinsic, Type type, bool vector, const std::vector<Typed>& arguments);

  Typed constant(Type type, std::uint64_t bits, bool vector);
  Typed real(const Typed& like, double number);
  Typed spread(const Typed& value, bool vector = true);
  Typed operand(ValueId value, bool vector);
  std::optional<std::uint64_t> constant_bits(ValueId value) const;

  Typed binary(std::string_view instruction, const Typed& a, const Typed& b);
  Typed test(std::string_view instruction, const Typed& a, const Typed& b);
  Typed select(const Typed& condition, const Typed& a, const Typed& b);
  Typed cast(std::string_view instruction, const Typed& value, Type to);

  Typed pure_value(const Instruction& instruction);
  Typed float_arithmetic(const Instruction& instruction, const std::vector<Typed>& in);
  Typed integer_arithmetic(const Instruction& instruction, const std::vector<Typed>& in);
  Typed divide(const Instruction& instruction, const Typed& a, const Typed& b);
  Typed high_product(const Typed& a, const Typed& b);
  Typed compare(Op op, const Typed& a, const Typed& b);
  Typed convert(const Typed& value, Type to);
  Typed saturate(const Typed& value, Type to);

  Typed float_extreme(const Instruction& instruction, const Typed& a, const Typed& b);
  bool is_quiet_for_free(ValueId value) const;
  Typed quiet(ValueId value);
  Typed call_avx512(std::string_view name, const std::vector<Typed>& in,
                    const std::vector<std::string>& more);

  void load_parameters();
  Typed offset(const Typed& base, const Typed& index, std::uint64_t stride);
  Typed lane_addresses(ValueId pointer);
  void write_access(const Instruction& access);
  void write_spaced_access(const Instruction& access);
  void prefetch_next_round(const Typed& pointer, Type element);
  void write_streaming_store(const Typed& pointer, const Typed& value, const Typed& is_whole,
                             const std::function<void()>& write_plain);

  void write_atomic(const Instruction& atomic);
  Typed lane_bits(ValueId condition);
  Typed permute(const Typed& values, const Typed& sources);

  void write_region(const Region& region);
  void write_construct(const Instruction& construct);
  void jump_to(Target& target, const Values& values);
  void begin_block(const std::string& name);
  void split_block();
  std::string merges(const Target& target) const;

  FunctionText& out_;
  const Function& kernel_;
  const EmitOptions& options_;
  std::vector<bool> varying_;
  std::vector<const Instruction*> definitions_;
  std::vector<Typed> values_, spread_constants_;
  std::vector<Target> exits_, repeats_;
  std::uint64_t scratch_bytes_ = 0;
};

}  // namespace isokern::backends::cpu
