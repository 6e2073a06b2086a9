#include "runtime/kernels.hpp"

using ik::Value;
using ik::View;

Kernels::Kernels()
    : fill([](Value<int> a, View<int> y) { y[ik::index()] = a; }, {.name = "fill"}),
      scale([](Value<int> a, View<int> y) { y[ik::index()] *= a; }, {.name = "scale"}),
      add([](View<const int> x, View<int> y) { y[ik::index()] += x[ik::index()]; }, {.name = "add"}) {}

ik::Kernel<void(View<int>)> add_constant(int amount) {
  return {[=](View<int> y) { y[ik::index()] += amount; }, {.name = "add_constant"}};
}
