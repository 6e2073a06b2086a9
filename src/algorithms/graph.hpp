// The graph of an array expression. A node is one number for each element, so a struct has several.
#pragma once

#include "algorithms/function.hpp"
#include "runtime/snapshot.hpp"

namespace isokern::algorithms {

struct Node;
using NodePointer = std::shared_ptr<const Node>;
using Nodes = std::vector<NodePointer>;

// What a node does, apart from what it does it to.
struct Action {
  enum class Kind : std::uint8_t {
    array,      // a field of each element
    constant,   // `bits`
    index,      // the element's place in memory order
    operation,  // `op`
    call,       // `function`, which has no value itself
    result,     // result number `bits` of a call
    gather,     // the first operand, at the place within `source_shape` that the second gives
  };

  Kind kind;
  Type type = Type::none;
  ir::Op op = ir::Op::constant;
  std::uint64_t bits = 0;
  std::uint32_t element_size = 0, offset = 0;
  std::shared_ptr<const UserFunction> function{};
};

struct Node {
  Action action;
  Extents shape{};
  Nodes operands{};
  std::shared_ptr<runtime::Snapshot> snapshot{};
  Extents source_shape{};
  unsigned weight = 0;  // at least the size of the graph from here down
};

// Evaluates the heaviest of the nodes, until one kernel can hold the rest. Every node's operands have been
// through this, so graphs stay shallow, and recursion over them is safe. Gives the weight that is left.
unsigned make_room(Nodes& nodes);

struct Expression {
  static Expression of_array(const TypedArray& typed, const Extents& shape);
  // The same without a snapshot, for the library's own arrays. It sees later writes.
  static Expression borrowing(const TypedArray& typed, const Extents& shape);
  static Expression borrowing(const TypedArray& typed) {
    return borrowing(typed, Extents::line(typed.length()));
  }
  static Expression of_value(const Layout& layout, const void* bytes);
  template <class T>
  static Expression of_number(T number) {
    return of_value(Layout::of({static_cast<Type>(detail::type_of<T>())}), &number);
  }
  static Expression of_indices(const Extents& shape);
  // One element with the fields of all, broadcast together.
  static Expression zipped(const std::vector<Expression>& parts);

  std::uint64_t size() const { return shape.size(); }
  Expression field(std::size_t i) const { return {shape, Layout::of({layout.fields[i].type}), {fields[i]}}; }
  Expression converted(Type type) const;
  Expression reshaped(const Extents& other) const;
  // Throws unless it stretches to exactly that shape.
  Expression stretched(const Extents& other) const;
  // An index out of range is clamped.
  Expression at(const Expression& indices) const;

  Extents shape;
  Layout layout;
  Nodes fields;  // each broadcasts to the shape
};

// As ik_expression_apply and ik_expression_map.
Expression apply(std::string_view operation, Type type, const std::vector<Expression>& operands);
std::vector<Expression> map(const ik_module* function, const std::vector<Expression>& operands,
                            const std::vector<Layout>& results);

}  // namespace isokern::algorithms
