// The kernel language, for numbers and elements whose types are known only at run time.
#pragma once

#include <functional>

#include "algorithms/elements.hpp"
#include "isokern/lang/atomic.hpp"
#include "isokern/lang/control.hpp"
#include "isokern/lang/group.hpp"
#include "isokern/lang/primitives.hpp"
#include "isokern/lang/warp.hpp"

namespace isokern::algorithms {

using Index = Value<std::int64_t>;
using Condition = Value<bool>;

// An SSA value.
struct AnyValue {
  AnyValue(Type its_type, ik_value its_value) : type(its_type), value(its_value) {}
  template <class T>
  AnyValue(const Value<T>& typed) : AnyValue(static_cast<Type>(detail::type_of<T>()), typed.current()) {}
  static AnyValue constant(Type type, std::uint64_t bits);

  AnyValue converted(Type to) const;
  AnyValue with_bits_as(Type to) const;
  // A shuffle.
  AnyValue from_lane(const Value<int>& lane) const;
  template <class T>
  Value<T> as() const {
    return Value<T>(detail::Computed{converted(static_cast<Type>(detail::type_of<T>())).value});
  }

  Type type;
  ik_value value;
};

// The fields of one element.
using Tuple = std::vector<AnyValue>;

// The result has the last operand's type, or is a comparison's.
AnyValue compute(std::string_view operation, const Tuple& operands);
AnyValue choose(const Condition& condition, const AnyValue& a, const AnyValue& b);

// A Tuple that can be assigned in branches and loops. It starts as zeros.
class Variables {
 public:
  explicit Variables(const Types& types);
  explicit Variables(const Tuple& initial);
  Tuple get() const;
  void set(const Tuple& values) const;

 private:
  Types types_;
  std::vector<ik_variable> variables_;
};

// Elements in an array, or in shared memory.
class TupleView {
 public:
  TupleView() = default;
  TupleView(detail::Place start, const Layout& layout);
  // Each field has a shared array of its own, so that neighbouring items use neighbouring banks.
  static TupleView in_shared_memory(const Types& types, std::size_t length);

  Tuple operator[](const Index& i) const;
  void store(const Index& i, const Tuple& element) const;
  // The first field.
  AnyValue number(const Index& i) const { return (*this)[i][0]; }
  template <class T>
  Ref<T> ref(const Index& i) const {
    return Ref<T>(locate(columns_[0], i));
  }

 private:
  struct Column {
    Type type;
    detail::Place start;
    std::uint32_t stride;
  };

  static detail::Place locate(const Column& column, const Index& i);

  std::vector<Column> columns_;
};

// A barrier for a group of `items`. If one may have failed, the rest then end too: what it was to store is
// missing, and must not reach a user's operator or become an index.
void meet(int items, bool may_have_failed);

// Calls body(0) ... body(count - 1), written out or as a real loop.
void repeat(int count, bool unrolled, const std::function<void(const Index&)>& body);

}  // namespace isokern::algorithms
