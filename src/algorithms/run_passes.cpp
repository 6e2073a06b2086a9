#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {

// An input that is more than an array is evaluated into the buffer that the first pass leaves alone.
Columns run_passes(const std::vector<Expression>& inputs, unsigned count,
                   const std::function<void(unsigned, const Columns&, const Columns&)>& pass) {
  Columns first, to, spare;
  for (const Expression& input : inputs) {
    if (input.shape != inputs[0].shape)
      refuse("the keys have the shape $, and the values $", inputs[0].shape.text(), input.shape.text());
  }
  for (const Expression& input : inputs) {
    const std::optional<TypedArray> plain = count == 0 ? std::nullopt : plain_array(input);
    spare.push_back(plain ? TypedArray::unspecified(input.layout, input.size()) : evaluate(input));
    first.push_back(plain ? *plain : spare.back());
    to.push_back(TypedArray::unspecified(input.layout, input.size()));
  }
  for (unsigned number = 0; number < count; ++number) {
    pass(number, number == 0 ? first : spare, to);
    std::swap(to, spare);
  }
  return spare;
}

}  // namespace isokern::algorithms
