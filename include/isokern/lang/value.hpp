// A traced number. Operations on it add to the kernel being built, and compute nothing.
#pragma once

#include "isokern/lang/builder.hpp"

namespace isokern {
namespace detail {

// Operators cannot have default arguments, so converting an operand to this records the user's line.
template <class T>
struct Located {
  Located(const Value<T>& operand, const ik_position& position = here()) : value(operand) { at(position); }
  const Value<T>& value;
};

template <class A, class B>
using Promoted = decltype(std::declval<ScalarOf<A>>() + std::declval<ScalarOf<B>>());

template <class A, class B>
auto arithmetic(const char* operation, const A& a, const B& b) {
  return apply<Promoted<A, B>>(operation, a, b);
}

template <class A, class B>
auto bitwise(const char* operation, const A& a, const B& b) {
  static_assert(std::is_integral_v<Promoted<A, B>>, "isokern: %, &, | and ^ need integers");
  return arithmetic(operation, a, b);
}

template <class A, class B>
auto shift(const char* operation, const A& a, const B& b) {
  static_assert(std::is_integral_v<Promoted<A, B>>, "isokern: << and >> need integers");
  return apply<Promoted<A, int>>(operation, a, b);
}

template <class A, class B>
auto compare(const char* operation, const A& a, const B& b) {
  if constexpr (std::is_enum_v<ScalarOf<A>> && std::same_as<ScalarOf<A>, ScalarOf<B>>) {
    return apply<bool, ScalarOf<A>>(operation, a, b);
  } else {
    return apply<bool, Promoted<A, B>>(operation, a, b);
  }
}

template <class A, class B>
auto compare_reversed(const char* operation, const A& a, const B& b) {
  return compare(operation, b, a);
}

template <class A, class B>
auto logical(const char* operation, const A& a, const B& b) {
  return apply<bool>(operation, a, b);
}

}  // namespace detail

#define ISOKERN_BINARY(symbol, kind, operation)                   \
  template <Number B>                                             \
  friend auto operator symbol(detail::Located<T> a, const B& b) { \
    return detail::kind(operation, a.value, b);                   \
  }                                                               \
  template <Scalar A>                                             \
  friend auto operator symbol(A a, detail::Located<T> b) {        \
    return detail::kind(operation, a, b.value);                   \
  }

#define ISOKERN_BINARY_AND_ASSIGNING(symbol, assigning, kind, operation) \
  ISOKERN_BINARY(symbol, kind, operation)                                \
  template <Number B>                                                    \
  Value& operator assigning(const B & b) {                               \
    return *this = detail::kind(operation, *this, b);                    \
  }                                                                      \
  template <Number B>                                                    \
  void operator assigning(const B& b) const {                            \
    *this = b;                                                           \
  }

// Beside a plain operand, a Located would tie with the built-in operator and lose.
#define ISOKERN_LOGICAL(symbol, operation)           \
  ISOKERN_BINARY(symbol, logical, operation)         \
  template <Scalar B>                                \
  friend auto operator symbol(const Value& a, B b) { \
    return detail::logical(operation, a, b);         \
  }                                                  \
  template <Scalar A>                                \
  friend auto operator symbol(A a, const Value& b) { \
    return detail::logical(operation, a, b);         \
  }

// Behaves as an object of type T: a variable, or an element in memory, which each use loads and each
// assignment stores. A copy is always a variable.
template <Scalar T>
class Value<T> {
 public:
  using traced_scalar = T;

  Value() : Value(detail::Computed{detail::constant(T{})}) {}
  Value(const Value& other) : Value(detail::Computed{other.current()}) {}
  template <Number N>
  Value(const N& number) : Value(detail::Computed{detail::operand<T>(number)}) {}

  explicit Value(detail::Computed computed) : variable_(detail::make(ik_build_variable, computed.value)) {}
  explicit Value(const detail::Place& place) : place_(place) {}
  ~Value() = default;

  Value& operator=(const Value& other) {  // NOLINT(bugprone-unhandled-self-assignment): it is harmless
    assign(other.current());
    return *this;
  }
  template <Number N>
  Value& operator=(const N& number) {
    assign(detail::operand<T>(number));
    return *this;
  }
  template <Number N>
  void operator=(const N& /*number*/) const {
    static_assert(detail::never<N>,
                  "isokern: this element is read-only; remove the const from it, or from its View");
  }

  template <class Unused = void>
  explicit operator bool() const {
    static_assert(detail::never<Unused>,
                  "isokern: a traced value cannot steer a plain if, while, for or ?:. "
                  "Use ik::when, ik::select, ik::loop_while or ik::range");
    return false;
  }

  ISOKERN_BINARY_AND_ASSIGNING(+, +=, arithmetic, "add")
  ISOKERN_BINARY_AND_ASSIGNING(-, -=, arithmetic, "sub")
  ISOKERN_BINARY_AND_ASSIGNING(*, *=, arithmetic, "mul")
  ISOKERN_BINARY_AND_ASSIGNING(/, /=, arithmetic, "div")
  ISOKERN_BINARY_AND_ASSIGNING(%, %=, bitwise, "rem")
  ISOKERN_BINARY_AND_ASSIGNING(&, &=, bitwise, "and")
  ISOKERN_BINARY_AND_ASSIGNING(|, |=, bitwise, "or")
  ISOKERN_BINARY_AND_ASSIGNING(^, ^=, bitwise, "xor")
  ISOKERN_BINARY_AND_ASSIGNING(<<, <<=, shift, "shl")
  ISOKERN_BINARY_AND_ASSIGNING(>>, >>=, shift, "shr")
  ISOKERN_BINARY(<, compare, "lt")
  ISOKERN_BINARY(<=, compare, "le")
  ISOKERN_BINARY(>, compare_reversed, "lt")
  ISOKERN_BINARY(>=, compare_reversed, "le")
  // Both sides are always evaluated.
  ISOKERN_LOGICAL(&&, "and")
  ISOKERN_LOGICAL(||, "or")

  auto operator+() const { return Value<detail::Promoted<T, T>>(*this); }
  auto operator-() const { return detail::apply<detail::Promoted<T, T>>("neg", *this); }
  auto operator~() const
    requires std::is_integral_v<T>
  {
    return detail::apply<detail::Promoted<T, T>>("xor", *this, -1);
  }
  auto operator!() const { return detail::apply<bool>("xor", *this, true); }

  Value& operator++() { return *this += 1; }
  Value& operator--() { return *this -= 1; }
  Value operator++(int) { return step_after(1); }
  Value operator--(int) { return step_after(-1); }

  // The SSA value that it holds at this point of the kernel.
  ik_value current() const {
    if (place_.pointer == 0) return detail::make(ik_build_read, variable_);
    const ik_value stored = detail::emit("load", detail::stored_type<T>, {place_.pointer}, {sizeof(T)});
    return detail::convert(stored, detail::stored_type<T>, type);
  }
  // Where it is in memory, or 0 for a variable.
  ik_value address() const { return place_.pointer; }

 private:
  static constexpr ik_type type = detail::type_of<T>();

  void assign(ik_value value) {
    if (place_.pointer == 0) return detail::check(ik_build_write(variable_, value));
    detail::emit("store", IK_VOID, {place_.pointer, detail::convert(value, type, detail::stored_type<T>)},
                 {sizeof(T)});
  }

  Value step_after(int step) {
    Value before = *this;
    *this = detail::arithmetic("add", before, step);
    return before;
  }

  ik_variable variable_ = 0;
  detail::Place place_;
};

#undef ISOKERN_LOGICAL
#undef ISOKERN_BINARY_AND_ASSIGNING
#undef ISOKERN_BINARY

// These two cannot take a Located: C++20 also tries them with the operands reversed.
template <Number A, Number B>
  requires(Traced<A> || Traced<B>)
Value<bool> operator==(const A& a, const B& b) {
  return detail::compare("eq", a, b);
}

template <Number A, Number B>
  requires(Traced<A> || Traced<B>)
Value<bool> operator!=(const A& a, const B& b) {
  return detail::compare("ne", a, b);
}

// An element that stays one even under `auto`, where a Value<T>& would be copied.
template <class T>
class Ref : public Value<T> {
 public:
  explicit Ref(const detail::Place& place) : Value<T>(place) {}
  // Generic code such as std::swap would take the copy for a saved value.
  Ref(const Ref& /*other*/) : Value<T>() {
    static_assert(
        detail::never<T>,
        "isokern: an ik::Ref cannot be copied; pass it as ik::Value<T>&, or copy it to an ik::Value<T>");
  }
  ~Ref() = default;

  using Value<T>::operator=;
  Ref& operator=(const Ref& other) {  // NOLINT(bugprone-unhandled-self-assignment): it is harmless
    Value<T>::operator=(static_cast<const Value<T>&>(other));
    return *this;
  }
};

}  // namespace isokern
