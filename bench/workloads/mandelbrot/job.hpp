// The steps until each point of a square escapes: a loop whose length differs from one item to the next.
#pragma once

namespace bench::mandelbrot {

struct Job {
  int* steps;
  int side;
  float left, top, pixel;
  int limit;
};

}  // namespace bench::mandelbrot
