#include "algorithms/evaluate.hpp"

#include "algorithms/formula.hpp"

namespace isokern::algorithms {
namespace {

void run(Formula& formula, const std::vector<TypedArray>& targets, const Extents& shape) {
  Launch launch("expression");
  formula.bind(launch);
  std::vector<Launch::ArrayArgument> outputs;
  outputs.reserve(targets.size());
  for (const TypedArray& target : targets) outputs.push_back(launch.array(target));
  const auto store_at = [&](const Index& place, const Formula::Coordinates* coordinates) {
    const Tuple values = formula(place, coordinates);
    auto next = values.begin();
    for (const Launch::ArrayArgument& output : outputs) {
      const auto first = std::exchange(next, next + std::ssize(output.layout.fields));
      (*output).store(place, {first, next});
    }
  };
  if (!launch.fix(formula.needs_coordinates()))
    return launch.over_items(shape.size(), [&] { store_at(index(), nullptr); });

  // A parameter, and not the grid's size, so that a GPU can see when rows are aligned.
  const auto height = launch.index(shape[1]), width = launch.index(shape[2]);
  launch.run({3, {shape[2], shape[1], shape[0]}, {}, 0, nullptr}, [&] {
    const Formula::Coordinates at = index<3>();
    store_at((at[0] * *height + at[1]) * *width + at[2], &at);
  });
}

}  // namespace

void store(std::vector<Expression> sources, const std::vector<TypedArray>& targets, const Extents& shape) {
  if (shape.size() == 0) return;
  Expression all = Expression::zipped(sources).stretched(shape);
  make_room(all.fields);
  Formula formula(all);
  // From here on, a snapshot of a target lives only if it is needed.
  sources.clear();
  all = {};
  for (const TypedArray& target : targets) formula.allow_update_of(target);
  for (const TypedArray& target : targets) runtime::Snapshot::detach_all(target.array);
  run(formula, targets, shape);
}

TypedArray evaluate(const Expression& expression) {
  TypedArray result = TypedArray::unspecified(expression.layout, expression.size());
  store({expression}, {result}, expression.shape);
  return result;
}

std::optional<TypedArray> plain_array(const Expression& expression) {
  const Layout& layout = expression.layout;
  const std::shared_ptr<runtime::Snapshot>& snapshot = expression.fields[0]->snapshot;
  for (std::size_t i = 0; i < layout.fields.size(); ++i) {
    const Node& node = *expression.fields[i];
    if (!snapshot || node.snapshot != snapshot || node.shape.size() != expression.size() ||
        node.action.element_size != layout.size || node.action.offset != layout.fields[i].offset)
      return std::nullopt;
  }
  return TypedArray{snapshot->array(), layout};
}

TypedArray array_or_evaluate(const Expression& expression) {
  const std::optional<TypedArray> plain = plain_array(expression);
  return plain ? *plain : evaluate(expression);
}

Nodes evaluated(const Nodes& nodes) {
  const Extents& shape = nodes[0]->shape;
  std::vector<TypedArray> arrays;
  Nodes stored;
  for (const NodePointer& node : nodes) {
    arrays.push_back(TypedArray::unspecified(Layout::of({node->action.type}), shape.size()));
    stored.push_back(Expression::borrowing(arrays.back(), shape).fields[0]);
  }
  Formula formula({shape, {}, nodes});
  run(formula, arrays, shape);
  return stored;
}

}  // namespace isokern::algorithms
