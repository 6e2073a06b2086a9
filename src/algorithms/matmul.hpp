// The product of two matrices. Each element starts at zero, and takes one fma for each k in order, on any
// device.
#pragma once

#include "algorithms/launch.hpp"

namespace isokern::algorithms {

// No extent is 0.
struct MatrixProduct {
  TypedArray a, b, c;
  std::uint64_t rows, depth, columns;
};

struct ProductArguments {
  ProductArguments(Launch& launch, const MatrixProduct& product)
      : type(product.c.layout.fields[0].type),
        a(launch.array(product.a)),
        b(launch.array(product.b)),
        c(launch.array(product.c)),
        rows(launch.index(product.rows)),
        depth(launch.index(product.depth)),
        columns(launch.index(product.columns)) {}

  Type type;
  Launch::ArrayArgument a, b, c;
  Launch::IndexArgument rows, depth, columns;
};

inline AnyValue multiply_add(const AnyValue& a, const AnyValue& b, const AnyValue& sum) {
  return is_float(sum.type) ? compute("fma", {a, b, sum}) : compute("add", {compute("mul", {a, b}), sum});
}

// For a GPU: each item keeps 8 by 8 sums in registers.
void multiply_in_tiles(const MatrixProduct& product);
// For the host: a group keeps a block of the result, and parts of both factors, in the cache.
void multiply_in_panels(const MatrixProduct& product, bool is_interpreter);

}  // namespace isokern::algorithms
