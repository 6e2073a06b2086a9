#pragma once

#include <isokern/isokern.hpp>

namespace bench::mandelbrot {

namespace ik = isokern;

inline void kernel(ik::View<int, 2> image, ik::Value<float> left, ik::Value<float> top,
                   ik::Value<float> pixel, ik::Value<int> limit) {
  auto [row, column] = ik::index<2>();
  auto cx = left + column * pixel, cy = top + row * pixel;
  ik::Value<float> x = 0, y = 0;
  ik::Value<int> steps = 0;
  ik::loop_while([&] { return steps < limit; },
                 [&] {
                   if (ik::break_if(x * x + y * y > 4)) return;
                   auto next_x = x * x - y * y + cx;
                   y = 2 * x * y + cy;
                   x = next_x;
                   ++steps;
                 });
  image(row, column) = steps;
}

}  // namespace bench::mandelbrot
