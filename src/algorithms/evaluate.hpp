// Turns expressions into arrays.
#pragma once

#include "algorithms/graph.hpp"

namespace isokern::algorithms {

// Each target has the size of the shape, to which the sources have been stretched.
void store(std::vector<Expression> sources, const std::vector<TypedArray>& targets, const Extents& shape);

TypedArray evaluate(const Expression& expression);
// The array that the expression is, if it is nothing more. Do not write it.
std::optional<TypedArray> plain_array(const Expression& expression);
TypedArray array_or_evaluate(const Expression& expression);

// Nodes that read the results from new arrays. The given ones have one shape.
Nodes evaluated(const Nodes& nodes);

}  // namespace isokern::algorithms
