#include "cuda/emulator/statement.hpp"

namespace fake_cuda {

Statement::Statement(Tokens& tokens, Scope& scope, std::string_view name)
    : tokens_(tokens), scope_(scope), name_(name), modifiers_(name.substr(opcode().size())) {
  instruction_.line = tokens.line();
}

bool Statement::take(std::string_view modifier) {
  if (modifiers_.empty() || modifiers_.substr(1, modifiers_.find('.', 1) - 1) != modifier) return false;
  modifiers_.remove_prefix(1 + modifier.size());
  return true;
}

Type Statement::take_type() {
  if (modifiers_.empty()) refuse();
  const std::string_view word = modifiers_.substr(1, modifiers_.find('.', 1) - 1);
  const std::optional<Type> type = parse_type(word);
  if (!type) refuse();
  take(word);
  return type_ = *type;
}

bool Statement::is_floating() const { return name_.ends_with(".f32") || name_.ends_with(".f64"); }

Type Statement::as_written(Type type) const {
  return type_.kind == Type::untyped && type_.width == type.width ? type_ : type;
}

void Statement::begin_operand() {
  if (std::exchange(needs_comma_, true)) tokens_.expect(",");
}

const Symbol& Statement::find(std::string_view name) const {
  const auto found = scope_.symbols.find(std::string(name));
  if (found == scope_.symbols.end()) tokens_.fail(quote(name) + " is not declared");
  return found->second;
}

Slot Statement::checked(std::string_view name, Type type) const {
  const Symbol& symbol = find(name);
  const Type held = symbol.type;
  const bool widths_agree =
      held.width == type.width || (allows_wider_ && held.width > type.width && type.kind != Type::floating);
  const bool kinds_agree = held.kind == type.kind || held.kind == Type::untyped ||
                           type.kind == Type::untyped || (held.is_integer() && type.is_integer());
  if (!widths_agree || !kinds_agree || !(symbol.is_writable || allows_addresses_))
    tokens_.fail(quote(name) + " has the wrong type for " + quote(name_));
  return symbol.slot;
}

std::uint64_t Statement::literal(Type type) {
  if (type.kind == Type::predicate) tokens_.fail("a predicate must be a register");
  if (type.kind != Type::floating) return tokens_.integer();
  const std::string_view word = tokens_.next();
  const bool is_exact = word.starts_with(type.width == 32 ? "0f" : "0d") && word.size() == 2 + type.width / 4;
  const std::optional<std::uint64_t> bits = is_exact ? parse_digits(word.substr(2), 16) : std::nullopt;
  if (!bits) tokens_.fail("expected the bits of a float, but found " + quote(word));
  return *bits;
}

void Statement::result(Type type) {
  begin_operand();
  const std::string_view name = tokens_.next();
  if (!find(name).is_writable) tokens_.fail(quote(name) + " cannot be written");
  add(checked(name, type));
}

void Statement::source(Type type) {
  begin_operand();
  const bool is_literal = tokens_.peek().find_first_of("-0123456789") == 0;
  add(is_literal ? scope_.add_slot(literal(type)) : checked(tokens_.next(), type));
}

void Statement::address(Space space) {
  begin_operand();
  tokens_.expect("[");
  const std::string_view name = tokens_.next();
  const Symbol& base = find(name);
  if (base.type.width != 64 || base.type.kind == Type::floating || (!base.is_writable && base.space != space))
    tokens_.fail(quote(name) + " is not an address for " + quote(name_));
  add(base.slot);
  const auto displacement = static_cast<std::int64_t>(tokens_.take("+") ? tokens_.integer() : 0);
  if (!std::in_range<std::int32_t>(displacement)) tokens_.fail("a displacement has 32 bits");
  instruction_.immediate = static_cast<std::int32_t>(displacement);
  tokens_.expect("]");
}

void Statement::label() { scope_.branches.emplace_back(scope_.entry.code.size(), tokens_.next()); }

bool Statement::next_is_vector() {
  if (std::exchange(needs_comma_, false)) tokens_.expect(",");
  return tokens_.peek() == "{";
}

void Statement::open_vector() {
  begin_operand();
  tokens_.expect("{");
  needs_comma_ = false;
}

void Statement::close_vector() { tokens_.expect("}"); }

void Statement::guard(bool negated, std::string_view predicate) {
  instruction_.guard = checked(predicate, type_of<bool>);
  instruction_.guard_is_negated = negated;
}

void Statement::refuse() const { tokens_.fail("the emulator does not know " + quote(name_)); }

Instruction Statement::finish() {
  if (instruction_.run == nullptr || !modifiers_.empty()) refuse();
  tokens_.expect(";");
  return instruction_;
}

}  // namespace fake_cuda
