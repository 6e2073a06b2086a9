// Transposes a matrix, and checks the result on the host.
#include "kernels/transpose.hpp"

#include <cstdio>
#include <stdexcept>

using namespace examples::transpose;

int main() try {
  constexpr int rows = 512, columns = 768;
  ik::Array<float, 2> in({rows, columns}), out({columns, rows});
  float next = 0;
  for (float& element : in.overwrite()) element = next++;

  const ik::Kernel kernel = turn_over;
  kernel.launch(ik::groups({rows / tile_size, columns / tile_size}, {group_rows, tile_size}), in, out);

  const auto before = in.read(), after = out.read();
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      if (after(x, y) != before(y, x)) throw std::runtime_error("an element is misplaced");
    }
  }
  std::printf("Transposed %d x %d on %s.\n", rows, columns, ik::default_device().name().c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "transpose: %s\n", error.what());
  return 1;
}
