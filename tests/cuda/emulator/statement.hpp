// One instruction's text, taken apart piece by piece by the code that knows its opcode.
#pragma once

#include <unordered_map>
#include <utility>

#include "cuda/emulator/thread.hpp"
#include "cuda/emulator/type.hpp"

namespace fake_cuda {

enum class Space { generic, global, shared, local, parameter };

struct Symbol {
  Slot slot;
  Type type;
  bool is_writable = false;
  Space space = Space::generic;  // any other means a variable, whose slot holds its address
};

// What the statements of one entry share.
struct Scope {
  Slot add_slot(std::uint64_t value) {
    entry.initial_slots.push_back(value);
    return static_cast<Slot>(entry.initial_slots.size() - 1);
  }

  Entry entry;
  std::unordered_map<std::string, Symbol> symbols;
  std::vector<std::pair<std::size_t, std::string_view>> branches;  // each one's index and label
};

class Statement {
 public:
  Statement(Tokens& tokens, Scope& scope, std::string_view name);

  std::string_view opcode() const { return name_.substr(0, name_.find('.')); }
  // The modifiers are taken from left to right.
  bool take(std::string_view modifier);
  Type take_type();
  // The kind of the last one, which tells add.rn.f32 from add.s32.
  bool is_floating() const;

  // Operands too are taken in order.
  void result(Type type);
  void source(Type type);
  void address(Space space);
  void label();
  bool next_is_vector();
  void open_vector();
  void close_vector();
  void guard(bool negated, std::string_view predicate);

  // Only ld, st and cvt may use a register that is wider than their type.
  void allow_wider_registers() { allows_wider_ = true; }
  // Only mov and cvta may take a variable's address or a special register.
  void allow_addresses() { allows_addresses_ = true; }

  // Calls `visit` with a zero of the one among `Types` that is `type`. Untyped bits count as unsigned.
  template <class... Types, class Visit>
  void dispatch(Type type, Visit visit) {
    if (type.kind == Type::untyped) type.kind = Type::unsigned_integer;
    if (!((type == type_of<Types> && (visit(Types()), true)) || ...)) refuse();
  }

  // Takes a result and sources of the function's types, and makes the instruction apply it to them.
  template <class Function>
  void compute(Function /*function*/) {
    bind(&Function::operator());
  }

  void run_with(Handler run) { instruction_.run = run; }
  void set_immediate(std::int32_t value) { instruction_.immediate = value; }
  [[noreturn]] void refuse() const;
  // Refuses it unless all of it was understood.
  Instruction finish();

 private:
  template <class Function, class Out, class... In>
  void bind(Out (Function::* /*call*/)(In...) const) {
    result(as_written(type_of<Out>));
    (source(as_written(type_of<In>)), ...);
    run_with([](Thread& thread, const Instruction& instruction) {
      [&]<std::size_t... I>(std::index_sequence<I...>) {
        thread.set(instruction.operands[0], Function()(thread.get<In>(instruction.operands[I + 1])...));
      }(std::index_sequence_for<In...>());
    });
  }

  Type as_written(Type type) const;
  void begin_operand();
  const Symbol& find(std::string_view name) const;
  Slot checked(std::string_view name, Type type) const;
  std::uint64_t literal(Type type);
  void add(Slot slot) { instruction_.operands.at(instruction_.operand_count++) = slot; }

  Tokens& tokens_;
  Scope& scope_;
  std::string_view name_, modifiers_;
  Instruction instruction_;
  Type type_{};
  bool needs_comma_ = false, allows_wider_ = false, allows_addresses_ = false;
};

// Each leaves a statement alone, and gives false, if the opcode is not one of its own.
bool decode_control(Statement& in);
bool decode_access(Statement& in);
bool decode_atomic(Statement& in);
bool decode_cooperation(Statement& in);
bool decode_conversion(Statement& in);
bool decode_comparison(Statement& in);
// Each of these takes all that is left of its kind.
void decode_float(Statement& in);
void decode_integer(Statement& in);

}  // namespace fake_cuda
