#include "smooth.h"

#include <isokern/isokern.hpp>
#include <stdexcept>

namespace ik = isokern;

namespace {

// Below this many additions, the interpreter has finished before a driver or a compiler would have started.
constexpr double worth_a_gpu = 1e7;

void average(ik::View<const float> in, ik::Value<int> radius, ik::View<float> out) {
  const auto i = ik::index();
  ik::Value<float> sum = 0.0F;
  for (const auto k : ik::range(-radius, radius + 1)) sum += in[ik::clamp(i + k, 0, in.size() - 1)];
  out[i] = sum / ik::cast<float>(2 * radius + 1);
}

}  // namespace

std::vector<float> smooth(const std::vector<float>& samples, int radius) {
  if (radius < 0 || radius > 1'000'000) throw std::invalid_argument("the radius must be from 0 to 1000000");
  // Tracing it starts nothing.
  static const ik::Kernel kernel(average, {.name = "smooth"});
  // Only asking for the default device looks for a GPU. Without one, that is the CPU.
  const bool is_small = static_cast<double>(samples.size()) * (2 * radius + 1) < worth_a_gpu;
  const ik::Device device = is_small ? ik::Device("interp") : ik::default_device();

  ik::Array<float> smoothed(samples.size());
  kernel.launch_on(device, samples.size(), ik::Array<float>(samples), radius, smoothed);
  return smoothed.to_vector();
}
