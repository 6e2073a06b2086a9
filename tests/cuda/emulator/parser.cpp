#include "cuda/emulator/parser.hpp"

#include <algorithm>

#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

constexpr std::uint64_t most_parameter_bytes = 4096, most_local_bytes = 512 << 10,
                        most_shared_bytes = 48 << 10;

struct Declaration {
  std::string name;
  std::uint64_t size, alignment;
};

class Parser {
 public:
  Parser(std::string_view ptx, Memory& memory) : in_(ptx), memory_(memory) {
    if (std::ranges::any_of(ptx, [](char letter) { return (letter & 0x80) != 0; }))
      in_.fail("PTX must be ASCII");
  }

  Program run() {
    parse_header();
    while (!in_.peek().empty()) {
      if (in_.take(".global")) {
        parse_global();
      } else if (in_.take(".extern")) {
        parse_dynamic_shared();
      } else {
        parse_entry();
      }
    }
    return std::move(program_);
  }

 private:
  void parse_header() {
    in_.expect(".version");
    const std::string_view version = in_.next();
    in_.expect(".target");
    const std::string_view target = in_.next();
    if (version.size() != 3 || version[1] != '.' || !target.starts_with("sm_"))
      in_.fail("the header is wrong");
    program_.version = 10 * (version[0] - '0') + (version[2] - '0');
    program_.target = static_cast<int>(parse_digits(target.substr(3), 10).value_or(0));
    in_.expect(".address_size");
    in_.expect("64");
  }

  Type parse_declared_type() {
    const std::string_view word = in_.next();
    const std::optional<Type> type = word.starts_with('.') ? parse_type(word.substr(1)) : std::nullopt;
    if (!type) in_.fail("expected a type, but found " + quote(word));
    return *type;
  }

  Declaration parse_variable() {
    const std::uint64_t alignment = in_.take(".align") ? in_.integer() : 0;
    const std::uint64_t element = parse_declared_type().width / 8;
    Declaration declared{std::string(in_.next()), element, alignment == 0 ? element : alignment};
    if (in_.take("[")) {
      declared.size *= in_.integer();
      in_.expect("]");
    }
    if (declared.size == 0 || !std::has_single_bit(declared.alignment))
      in_.fail(quote(declared.name) + " has a wrong size or alignment");
    return declared;
  }

  void parse_global() {
    const Declaration declared = parse_variable();
    const std::uint64_t address = program_.globals.emplace_back(memory_.allocate(declared.size));
    globals_.emplace_back(declared.name, address);
    in_.expect("=");
    in_.expect("{");
    for (std::uint64_t i = 0; i < declared.size; ++i) {
      if (i != 0) in_.expect(",");
      *memory_.bytes_at(address + i, 1) = static_cast<std::byte>(in_.integer());
    }
    in_.expect("}");
    in_.expect(";");
  }

  void parse_dynamic_shared() {
    in_.expect(".shared");
    in_.expect(".align");
    const std::uint64_t alignment = in_.integer();
    parse_declared_type();
    dynamic_shared_.emplace(in_.next(), dynamic_shared_base + alignment);
    for (const char* mark : {"[", "]", ";"}) in_.expect(mark);
  }

  void parse_required_block() {
    Dim3& block = scope_.entry.required_block = {1, 1, 1};
    for (std::size_t axis = 0; axis < 3 && (axis == 0 || in_.take(",")); ++axis)
      block[axis] = static_cast<unsigned>(in_.integer());
  }

  void define(const std::string& name, const Symbol& symbol) {
    if (!scope_.symbols.emplace(name, symbol).second) in_.fail(quote(name) + " is declared twice");
  }

  void define_variable(const std::string& name, std::uint64_t address, Space space) {
    define(name, {scope_.add_slot(address), type_of<std::uint64_t>, false, space});
  }

  void declare_in(Segment& segment, Space space, std::uint64_t limit) {
    const Declaration declared = parse_variable();
    define_variable(declared.name, segment.declare(declared.size, declared.alignment), space);
    if (segment.size() > limit)
      in_.fail(quote(declared.name) + " passes the limit of " + std::to_string(limit) + " bytes");
  }

  void begin_scope() {
    scope_ = {};
    labels_.clear();
    scope_.entry.initial_slots.assign(first_free_slot, 1);
    for (const auto& [name, first] : {std::pair{"%tid.", tid_slot},
                                      {"%ntid.", ntid_slot},
                                      {"%ctaid.", ctaid_slot},
                                      {"%nctaid.", nctaid_slot}}) {
      for (Slot axis = 0; axis < 3; ++axis)
        define(std::string(name) + "xyz" [axis], { first + axis, type_of<std::uint32_t> });
    }
    for (const auto& [name, address] : globals_) define_variable(name, address, Space::global);
    if (!dynamic_shared_) return;
    scope_.entry.dynamic_shared_address = dynamic_shared_->second;
    define_variable(dynamic_shared_->first, dynamic_shared_->second, Space::shared);
  }

  void parse_entry() {
    in_.expect(".visible");
    in_.expect(".entry");
    const std::string name(in_.next());
    begin_scope();
    in_.expect("(");
    for (bool first = true; !in_.take(")"); first = false) {
      if (!first) in_.expect(",");
      in_.expect(".param");
      declare_in(scope_.entry.parameters, Space::parameter, most_parameter_bytes);
    }
    if (in_.take(".reqntid")) parse_required_block();
    in_.expect("{");
    while (!in_.take("}")) parse_line();

    std::vector<Instruction>& code = scope_.entry.code;
    code.push_back({.run = [](Thread& thread, const Instruction&) { thread.finish(); }});
    for (const auto& [index, label] : scope_.branches) {
      if (!labels_.contains(label)) in_.fail("there is no label " + quote(label));
      code[index].immediate = labels_[label];
    }
    if (!program_.entries.emplace(name, std::move(scope_.entry)).second)
      in_.fail(quote(name) + " is defined twice");
  }

  void parse_line() {
    if (in_.take(".reg")) return parse_registers();
    if (in_.take(".local")) {
      declare_in(scope_.entry.locals, Space::local, most_local_bytes);
      return in_.expect(";");
    }
    if (in_.take(".shared")) {
      declare_in(scope_.entry.shared, Space::shared, most_shared_bytes);
      return in_.expect(";");
    }
    const bool guarded = in_.take("@"), negated = guarded && in_.take("!");
    const std::string_view predicate = guarded ? in_.next() : "";
    const std::string_view word = in_.next();
    if (!guarded && in_.take(":")) {
      if (!labels_.emplace(word, scope_.entry.code.size()).second) in_.fail(quote(word) + " is placed twice");
      return;
    }
    Statement statement(in_, scope_, word);
    if (guarded) statement.guard(negated, predicate);
    if (!(decode_control(statement) || decode_access(statement) || decode_conversion(statement) ||
          decode_comparison(statement) || decode_atomic(statement) || decode_cooperation(statement)))
      (statement.is_floating() ? decode_float : decode_integer)(statement);
    scope_.entry.code.push_back(statement.finish());
  }

  void parse_registers() {
    const Type type = parse_declared_type();
    const std::string prefix(in_.next());
    in_.expect("<");
    const std::uint64_t count = in_.integer();
    for (std::uint64_t i = 0; i < count; ++i)
      define(prefix + std::to_string(i), {scope_.add_slot(junk), type, true});
    in_.expect(">");
    in_.expect(";");
  }

  Tokens in_;
  Memory& memory_;
  Program program_;
  std::vector<std::pair<std::string, std::uint64_t>> globals_;
  std::optional<std::pair<std::string, std::uint64_t>> dynamic_shared_;
  Scope scope_;
  std::unordered_map<std::string_view, std::int32_t> labels_;
};

}  // namespace

Program parse(std::string_view ptx, Memory& memory) { return Parser(ptx, memory).run(); }

}  // namespace fake_cuda
