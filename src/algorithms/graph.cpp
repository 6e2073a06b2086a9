#include "algorithms/graph.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_set>

#include "algorithms/evaluate.hpp"

namespace isokern::algorithms {
namespace {

using Kind = Action::Kind;

// A kernel of this weight compiles quickly, and has few enough arguments for any device.
constexpr unsigned heaviest_kernel = 400, array_weight = 5;

unsigned own_weight(const Node& node) {
  switch (node.action.kind) {
    case Kind::array: return array_weight;
    case Kind::operation: return 1 + describe(node.action.op).cost / 8;
    case Kind::call: return std::min(1 + node.action.function->instruction_count() / 4, heaviest_kernel / 2);
    case Kind::result: return 0;
    default: return 1;
  }
}

// Shared nodes count once, except under a gather, which computes its source again. So do an array's fields.
unsigned weigh(const Node& node, std::unordered_set<const void*>& seen) {
  if (!seen.insert(node.snapshot ? static_cast<const void*>(node.snapshot.get()) : &node).second) return 0;
  if (node.action.kind == Kind::gather && !node.operands[0]->snapshot)
    return own_weight(node) + node.operands[0]->weight + weigh(*node.operands[1], seen);
  unsigned weight = own_weight(node);
  for (const NodePointer& operand : node.operands) weight += weigh(*operand, seen);
  return weight;
}

NodePointer make_node(Node node) {
  if (node.action.kind == Kind::gather) {
    node.weight = own_weight(node);
    for (NodePointer& operand : node.operands) {
      Nodes alone{operand};
      if (operand->weight > heaviest_kernel / 2) alone = evaluated(alone);
      operand = alone[0];
      node.weight += operand->weight;
    }
  } else {
    node.weight = own_weight(node) +
                  (node.action.kind == Kind::result ? node.operands[0]->weight : make_room(node.operands));
  }
  return std::make_shared<const Node>(std::move(node));
}

Expression over(const std::shared_ptr<runtime::Snapshot>& snapshot, const Layout& layout,
                const Extents& shape) {
  Expression expression{shape, layout, {}};
  for (const auto& [type, offset] : layout.fields) {
    const Action load{.kind = Kind::array, .type = type, .element_size = layout.size, .offset = offset};
    expression.fields.push_back(make_node({.action = load, .shape = shape, .snapshot = snapshot}));
  }
  return expression;
}

Extents joint_shape(const Nodes& nodes) {
  Extents shape;
  for (const NodePointer& node : nodes) shape = broadcast(shape, node->shape);
  return shape;
}

NodePointer operate(ir::Op op, Type result, Nodes operands) {
  const Extents shape = joint_shape(operands);
  return make_node({{Kind::operation, result, op}, shape, std::move(operands)});
}

}  // namespace

unsigned make_room(Nodes& nodes) {
  unsigned weight = 0;
  for (const NodePointer& node : nodes) weight += node->weight;
  if (weight <= heaviest_kernel) return weight;
  while (true) {
    std::unordered_set<const void*> seen;
    weight = 0;
    for (const NodePointer& node : nodes) weight += weigh(*node, seen);
    const NodePointer heaviest =
        *std::ranges::max_element(nodes, {}, [](const NodePointer& node) { return node->weight; });
    // Some room is left over, or the next node would have to weigh them all again.
    if (weight <= heaviest_kernel * 3 / 4 || heaviest->weight <= array_weight) return weight;
    // The results of one call go together, so that it is made once.
    Nodes chosen;
    for (const NodePointer& node : nodes) {
      const bool same_call = node->action.kind == Kind::result && node->operands == heaviest->operands;
      if ((node == heaviest || same_call) && std::ranges::count(chosen, node) == 0) chosen.push_back(node);
    }
    const Nodes stored = evaluated(chosen);
    for (std::size_t i = 0; i < chosen.size(); ++i) std::ranges::replace(nodes, chosen[i], stored[i]);
  }
}

Expression Expression::of_array(const TypedArray& typed, const Extents& shape) {
  return over(runtime::Snapshot::of(typed.array), typed.layout, shape);
}

Expression Expression::borrowing(const TypedArray& typed, const Extents& shape) {
  return over(std::make_shared<runtime::Snapshot>(typed.array), typed.layout, shape);
}

Expression Expression::of_value(const Layout& layout, const void* bytes) {
  Expression expression{{}, layout, {}};
  for (const auto& [type, offset] : layout.fields) {
    Action constant{Kind::constant, type};
    std::memcpy(&constant.bits, static_cast<const char*>(bytes) + offset, size_of(type));
    expression.fields.push_back(make_node({constant}));
  }
  return expression;
}

Expression Expression::of_indices(const Extents& shape) {
  return {shape, Layout::of({Type::i64}), {make_node({{Kind::index, Type::i64}, shape})}};
}

Expression Expression::zipped(const std::vector<Expression>& parts) {
  Expression whole;
  Types types;
  for (const Expression& part : parts) {
    whole.shape = broadcast(whole.shape, part.shape);
    whole.fields = joined(std::move(whole.fields), part.fields);
    types = joined(std::move(types), part.layout.types());
  }
  whole.layout = Layout::of(types);
  return whole;
}

Expression Expression::converted(Type type) const {
  if (layout.number_type("the operands") == type) return *this;
  return {shape, Layout::of({type}), {operate(ir::Op::convert, type, fields)}};
}

Expression Expression::reshaped(const Extents& other) const {
  if (other.size() != size())
    refuse("the shapes $ and $ have different numbers of elements", shape.text(), other.text());
  if (other.extents == shape.extents && other.rank >= shape.rank) return {other, layout, fields};
  if (!std::ranges::all_of(fields,
                           [&](const NodePointer& node) { return node->snapshot && node->shape == shape; }))
    return at(of_indices(other));
  Expression result{other, layout, {}};
  for (const NodePointer& node : fields)
    result.fields.push_back(make_node({.action = node->action, .shape = other, .snapshot = node->snapshot}));
  return result;
}

Expression Expression::stretched(const Extents& other) const {
  if (broadcast(shape, other) != other) refuse("the shape $ does not fit into $", shape.text(), other.text());
  return {other, layout, fields};
}

Expression Expression::at(const Expression& indices) const {
  const NodePointer place = indices.converted(Type::i64).fields[0];
  Expression result{indices.shape, layout, {}};
  for (const NodePointer& node : fields)
    result.fields.push_back(
        make_node({{Kind::gather, node->action.type}, place->shape, {node, place}, {}, shape}));
  return result;
}

Expression apply(std::string_view operation, Type type, const std::vector<Expression>& operands) {
  const std::optional<ir::Op> op = ir::find_operation(operation);
  const bool converts = op == ir::Op::convert, selects = op == ir::Op::select;
  if (!op || !(is_arithmetic(*op) || kind_of(*op) == ir::Kind::library || converts || selects))
    refuse("there is no operation `$` on elements", operation);
  const ir::Operation& described = describe(*op);
  const std::size_t count = converts ? 1 : selects ? 3 : arity(described.form);
  if (operands.size() != count)
    refuse("`$` takes $ operands, and was given $", operation, count, operands.size());
  if (!contains(described.types, type)) refuse("`$` does not take $", operation, name_of(type));
  if (converts) return operands[0].converted(type);

  Extents shape;
  Nodes nodes;
  for (const Expression& operand : operands) {
    shape = broadcast(shape, operand.shape);
    nodes.push_back(operand.converted(selects && nodes.empty() ? Type::boolean : type).fields[0]);
  }
  const Type result = described.form == ir::Form::compare ? Type::boolean : type;
  return {shape, Layout::of({result}), {operate(*op, result, std::move(nodes))}};
}

std::vector<Expression> map(const ik_module* function, const std::vector<Expression>& operands,
                            const std::vector<Layout>& results) {
  const Expression arguments = Expression::zipped(operands);
  Types result_types;
  for (const Layout& layout : results) result_types = joined(std::move(result_types), layout.types());
  const Action action{
      .kind = Kind::call,
      .function = std::make_shared<const UserFunction>(function, arguments.layout.types(), result_types)};
  const NodePointer call = make_node({action, joint_shape(arguments.fields), arguments.fields});

  std::vector<Expression> made;
  std::uint64_t next = 0;
  for (const Layout& layout : results) {
    made.push_back({arguments.shape, layout, {}});
    for (const Type type : layout.types())
      made.back().fields.push_back(
          make_node({{.kind = Kind::result, .type = type, .bits = next++}, call->shape, {call}}));
  }
  return made;
}

}  // namespace isokern::algorithms
