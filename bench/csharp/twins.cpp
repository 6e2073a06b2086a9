// The C++ kernels that the C# ones are set against, for the same process to load and run on the same arrays.
#include <map>

#include "kernels/histogram.hpp"
#include "kernels/matrix_product.hpp"
#include "kernels/nbody.hpp"
#include "workloads/black_scholes/kernel.hpp"
#include "workloads/mandelbrot/kernel.hpp"
#include "workloads/stencil/kernel.hpp"
#include "workloads/triad/kernel.hpp"

namespace {

namespace ik = isokern;

// Its indices come from data, so no launch can show that they are in bounds.
void gather(ik::View<const int> places, ik::View<const float> table, ik::View<float> found) {
  found[ik::index()] = table[places[ik::index()]];
}

std::string text_of(auto body) { return ik::Kernel(body).module().text(); }

}  // namespace

// Null for an unknown name.
extern "C" IK_API const char* twin_module(const char* name) {
  static const std::map<std::string, std::string> modules{
      {"triad", text_of(bench::triad::kernel)},
      {"black_scholes", text_of(bench::black_scholes::price<float>)},
      {"mandelbrot", text_of(bench::mandelbrot::kernel)},
      {"stencil", text_of(bench::stencil::kernel)},
      {"nbody", text_of(examples::nbody::accelerate)},
      {"matrix_product", text_of(examples::matrix_product::multiply)},
      {"histogram", text_of(examples::histogram::count)},
      {"gather", text_of(gather)}};
  return modules.contains(name) ? modules.at(name).c_str() : nullptr;
}

extern "C" IK_API void twin_launch_triads(const char* device_name, int items, int launches) {
  static const ik::Kernel triad = bench::triad::kernel;
  const ik::Device device(device_name);
  ik::Array<float> a(items), b(items), c(items);
  for (int i = 0; i < launches; ++i) triad.launch_on(device, items, a, b, c, 0.7f);
  device.synchronize();
}
