#include "algorithms/matmul.hpp"

#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {

TypedArray matmul(const Expression& a, const Expression& b) {
  const Type type = a.layout.number_type("the factors");
  if (b.layout != a.layout || size_of(type) < 4)
    refuse("the factors must have one type of 32 or 64 bits, and have $ and $", a.layout.text(),
           b.layout.text());
  const auto is_factor = [](const Extents& shape) { return shape.rank == 1 || shape.rank == 2; };
  const std::uint64_t depth = a.shape[2];
  if (!is_factor(a.shape) || !is_factor(b.shape) || b.shape[b.shape.rank == 1 ? 2 : 1] != depth)
    refuse("the shapes $ and $ have no matrix product", a.shape.text(), b.shape.text());
  const std::uint64_t rows = a.shape[1], columns = b.shape.rank == 1 ? 1 : b.shape[2];
  const std::uint64_t size = broadcast({2, {1, rows, 1}}, Extents::line(columns)).size();
  if (size == 0 || depth == 0) return TypedArray::zeros(a.layout, size);

  // With a vector, memory sets the pace, and a fused reduction reads the matrix once.
  const Operator add = Operator::of_each_field("add", {type});
  if (b.shape.rank == 1) return reduce(apply("mul", type, {a, b}), 2, add);
  if (a.shape.rank == 1) return reduce(apply("mul", type, {a.reshaped({2, {1, depth, 1}}), b}), 1, add);

  const MatrixProduct product{array_or_evaluate(a),
                              array_or_evaluate(b),
                              TypedArray::unspecified(a.layout, size),
                              rows,
                              depth,
                              columns};
  if (const Hardware hardware = Hardware::current(); hardware.is_host()) {
    multiply_in_panels(product, hardware.is_interpreter);
  } else {
    multiply_in_tiles(product);
  }
  return product.c;
}

}  // namespace isokern::algorithms
