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
  Value& operator assigning(const B & b)& {                              \
    return *this = detail::kind(operation, *this, b);                    \
  }                                                                      \
  template <Number B>                                                    \
  Value& operator assigning(const B & b)&& {                             \
    return store(detail::operand<T>(detail::kind(operation, *this, b))); \
  }                                                                      \
  template <Number B>                                                    \
  void operator assigning(const B& b) const&& {                          \
    static_cast<const Value&&>(*this) = b;                               \
  }

// Behaves as a variable of type T. Indexing gives a Value that is a copy of the element and remembers where
// it came from: assigning to it as a temporary stores there, and assigning to it by name does not.
template <Scalar T>
class Value<T> {
 public:
  using traced_scalar = T;

  Value() : Value(detail::Computed{detail::constant(T{})}) {}
  Value(const Value& other) : Value(detail::Computed{other.current()}) {}
  template <Number N>
  Value(const N& number) : Value(detail::Computed{detail::operand<T>(number)}) {}

  explicit Value(detail::Computed computed) : variable_(detail::make(ik_build_variable, computed.value)) {}
  explicit Value(const detail::Place& place) : place_(place) {
    if (is_reference()) return;
    variable_ = detail::make(ik_build_variable, load());
    if (place.use == detail::Place::Use::copy_of_writable) {
      detail::check(ik_build_mark_element_copy(variable_, place.pointer));
    }
  }
  ~Value() = default;

  Value& operator=(const Value& other) & {
    assign(other.current());
    return *this;
  }
  template <Number N>
  Value& operator=(const N& number) & {
    assign(detail::operand<T>(number));
    return *this;
  }
  template <Number N>
  Value& operator=(const N& number) && {
    store(detail::operand<T>(number));
    return *this;
  }
  template <Number N>
  void operator=(const N& /*number*/) const&& {
    static_assert(detail::never<N>, "isokern: this element is read-only; remove the const from its View");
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
  ISOKERN_BINARY(&&, logical, "and")
  ISOKERN_BINARY(||, logical, "or")

  auto operator+() const { return Value<detail::Promoted<T, T>>(*this); }
  auto operator-() const { return detail::apply<detail::Promoted<T, T>>("neg", *this); }
  auto operator~() const
    requires std::is_integral_v<T>
  {
    return detail::apply<detail::Promoted<T, T>>("xor", *this, -1);
  }
  auto operator!() const { return detail::apply<bool>("xor", *this, true); }

  Value& operator++() & { return *this += 1; }
  Value& operator--() & { return *this -= 1; }
  Value& operator++() && { return static_cast<Value&&>(*this) += 1; }
  Value& operator--() && { return static_cast<Value&&>(*this) -= 1; }
  Value operator++(int) & { return step_after(1, &Value::assign); }
  Value operator--(int) & { return step_after(-1, &Value::assign); }
  Value operator++(int) && { return step_after(1, &Value::store); }
  Value operator--(int) && { return step_after(-1, &Value::store); }

  // The SSA value that it holds at this point of the kernel.
  ik_value current() const { return is_reference() ? load() : detail::make(ik_build_read, variable_); }

 private:
  static constexpr ik_type type = detail::type_of<T>();

  bool is_reference() const { return place_.use == detail::Place::Use::reference; }

  ik_value load() const {
    const ik_value stored = detail::emit("load", detail::stored_type<T>, {place_.pointer}, {sizeof(T)});
    return detail::convert(stored, detail::stored_type<T>, type);
  }

  Value& store(ik_value value) {
    if (place_.pointer == 0) detail::fail("assigns to a temporary value, which has no effect");
    const ik_value stored = detail::convert(value, type, detail::stored_type<T>);
    detail::emit("store", IK_VOID, {place_.pointer, stored}, {sizeof(T)});
    if (!is_reference()) detail::check(ik_build_write(variable_, value));
    return *this;
  }

  Value& assign(ik_value value) {
    if (is_reference()) return store(value);
    detail::check(ik_build_write(variable_, value));
    return *this;
  }

  Value step_after(int step, Value& (Value::*update)(ik_value)) {
    Value before = *this;
    (this->*update)(detail::operand<T>(detail::arithmetic("add", before, step)));
    return before;
  }

  ik_variable variable_ = 0;
  detail::Place place_;
};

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

// An element itself: each use loads and each assignment stores, under any name.
template <class T>
class Ref : public Value<T> {
 public:
  explicit Ref(const detail::Place& place)
      : Value<T>(place.as(detail::Place::Use::reference)), referent_(place) {}
  Ref(const Ref& other) : Ref(other.referent_) {}
  ~Ref() = default;

  using Value<T>::operator=;
  Ref& operator=(const Ref& other) {
    Value<T>::operator=(static_cast<const Value<T>&>(other));
    return *this;
  }

  friend const detail::Place& place_of(const Ref& reference) { return reference.referent_; }

 private:
  detail::Place referent_;
};

}  // namespace isokern
