// Multiplies two random matrices, and checks the product on the host.
#include "kernels/matrix_product.hpp"

#include <cmath>
#include <cstdio>
#include <random>
#include <stdexcept>

using namespace examples::matrix_product;

int main() try {
  constexpr int rows = 192, inner = 256, columns = 320;
  std::mt19937 random;
  std::uniform_real_distribution<float> unit;
  ik::Array<float, 2> a({rows, inner}), b({inner, columns}), c({rows, columns});
  for (float& element : a.overwrite()) element = unit(random);
  for (float& element : b.overwrite()) element = unit(random);

  const ik::Kernel kernel = multiply;
  kernel.launch(ik::groups({rows / tile_size, columns / tile_size}, {tile_size, tile_size}), a, b, c);

  const auto left = a.read(), right = b.read(), product = c.read();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      double sum = 0;
      for (int k = 0; k < inner; ++k) sum += left(row, k) * right(k, column);
      if (!(std::abs(product(row, column) - sum) < 1e-3)) throw std::runtime_error("the product is wrong");
    }
  }
  std::printf("Multiplied %d x %d by %d x %d on %s.\n", rows, inner, inner, columns,
              ik::default_device().name().c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "matrix_product: %s\n", error.what());
  return 1;
}
