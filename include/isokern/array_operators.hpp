// The operators that an Array and an Expression share. expression.hpp defines what they do.
#pragma once

#include <utility>

#include "isokern/lang/struct.hpp"

namespace isokern {

template <class T, std::size_t Rank = 1>
class Array;
template <class T, std::size_t Rank = 1>
class Expression;

namespace detail {

template <class T, std::size_t Rank>
class ArrayOperators;

template <class A>
struct OperandTraits {
  using Element = A;
  static constexpr std::size_t rank = 0;
};
template <class T, std::size_t Rank>
struct OperandTraits<Array<T, Rank>> {
  using Element = T;
  static constexpr std::size_t rank = Rank;
};
template <class T, std::size_t Rank>
struct OperandTraits<Expression<T, Rank>> : OperandTraits<Array<T, Rank>> {};

template <class A>
using ElementOf = typename OperandTraits<std::remove_cvref_t<A>>::Element;
template <class A>
inline constexpr std::size_t rank_of = OperandTraits<std::remove_cvref_t<A>>::rank;

template <class A>
concept PlainElement = Scalar<std::remove_cvref_t<A>> || DeclaredStruct<std::remove_cvref_t<A>>;

}  // namespace detail

// An Array or an Expression.
template <class A>
concept ArrayLike = (detail::rank_of<A> > 0);

// That, or one plain value for every element.
template <class A>
concept Operand = ArrayLike<A> || detail::PlainElement<A>;

namespace detail {

// How an operator finds its operands' type, as C++ would.
enum class Rule { arithmetic, bitwise, shift, compare, compare_reversed, logical };

// `on_structs` is the operator itself, for elements that are not numbers.
template <Rule rule, class OnStructs, class A, class B>
auto operate(const char* operation, OnStructs on_structs, const ik_position& position, A&& a, B&& b);

template <class T, std::size_t Rank, class Source>
void store_into(Array<T, Rank>& target, Source&& source, const ik_position& position);

// Operators cannot have default arguments, so converting an operand to this records the user's line.
template <class T, std::size_t Rank>
struct LocatedArray {
  LocatedArray(const Array<T, Rank>& array, const ik_position& where = here())
      : value(array, where), position(where) {}
  LocatedArray(const Expression<T, Rank>& kept, const ik_position& where = here())
      : value(kept), position(where) {}
  LocatedArray(Expression<T, Rank>&& spent, const ik_position& where = here())
      : value(std::move(spent)), position(where) {}

  Expression<T, Rank> value;
  ik_position position;
};

// An operator that is only named here, so that elements which lack it may still be in arrays.
#define ISOKERN_ON_STRUCTS(symbol) [](const auto& x, const auto& y) { return x symbol y; }

#define ISOKERN_ARRAY_BINARY(symbol, rule, operation)                                                     \
  template <Operand B>                                                                                    \
  friend auto operator symbol(LocatedArray<T, Rank> a, B&& b) {                                           \
    return operate<Rule::rule>(operation, ISOKERN_ON_STRUCTS(symbol), a.position, std::move(a.value),     \
                               std::forward<B>(b));                                                       \
  }                                                                                                       \
  template <PlainElement A>                                                                               \
  friend auto operator symbol(const A& a, LocatedArray<T, Rank> b) {                                      \
    return operate<Rule::rule>(operation, ISOKERN_ON_STRUCTS(symbol), b.position, a, std::move(b.value)); \
  }

// The array that an operator such as += updates, which may be a slice.
template <class T, std::size_t Rank>
struct UpdatedArray {
  UpdatedArray(Array<T, Rank>& named, const ik_position& where = here()) : array(named), position(where) {}
  UpdatedArray(Array<T, Rank>&& slice, const ik_position& where = here()) : array(slice), position(where) {}

  Array<T, Rank>& array;
  ik_position position;
};

#define ISOKERN_ARRAY_BINARY_AND_ASSIGNING(symbol, assigning, rule, operation)                               \
  ISOKERN_ARRAY_BINARY(symbol, rule, operation)                                                              \
  template <Operand B>                                                                                       \
  friend void operator assigning(UpdatedArray<T, Rank> a, B&& b) {                                           \
    store_into(                                                                                              \
        a.array,                                                                                             \
        operate<Rule::rule>(operation, ISOKERN_ON_STRUCTS(symbol), a.position, a.array, std::forward<B>(b)), \
        a.position);                                                                                         \
  }

template <class T, std::size_t Rank>
class ArrayOperators {
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(+, +=, arithmetic, "add")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(-, -=, arithmetic, "sub")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(*, *=, arithmetic, "mul")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(/, /=, arithmetic, "div")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(%, %=, bitwise, "rem")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(&, &=, bitwise, "and")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(|, |=, bitwise, "or")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(^, ^=, bitwise, "xor")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(<<, <<=, shift, "shl")
  ISOKERN_ARRAY_BINARY_AND_ASSIGNING(>>, >>=, shift, "shr")
  ISOKERN_ARRAY_BINARY(<, compare, "lt")
  ISOKERN_ARRAY_BINARY(<=, compare, "le")
  ISOKERN_ARRAY_BINARY(>, compare_reversed, "lt")
  ISOKERN_ARRAY_BINARY(>=, compare_reversed, "le")
  ISOKERN_ARRAY_BINARY(&&, logical, "and")
  ISOKERN_ARRAY_BINARY(||, logical, "or")
};

#undef ISOKERN_ARRAY_BINARY_AND_ASSIGNING
#undef ISOKERN_ARRAY_BINARY
#undef ISOKERN_ON_STRUCTS

}  // namespace detail
}  // namespace isokern
