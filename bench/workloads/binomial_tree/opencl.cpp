#include "peers/opencl.hpp"
#include "workloads/binomial_tree/job.hpp"

namespace bench::binomial_tree {
namespace {

constexpr const char* source = R"(
__kernel void peer(__global const float* restrict spot, __global const float* restrict strikes,
                   __global const float* restrict years, __global float* restrict price, float rate,
                   float volatility, int steps) {
  const size_t i = get_global_id(0);
  const float strike = strikes[i], dt = years[i] / steps, move = volatility * sqrt(dt);
  const float up = exp(move), down = 1 / up, growth = exp(rate * dt), spacing = up * up;
  const float of_up = (growth - down) / ((up - down) * growth), of_down = 1 / growth - of_up;
  float lowest = spot[i] * exp(-move * steps), stock = lowest;
  float value[LEAVES];
  for (int j = 0; j <= steps; ++j, stock *= spacing) value[j] = max(strike - stock, 0.0f);
  for (int nodes = steps; nodes > 0; --nodes) {
    stock = lowest *= up;
    float below = value[0];
    UNROLL_BY_8 for (int j = 0; j < nodes; ++j, stock *= spacing) {
      const float above = value[j + 1];
      value[j] = max(strike - stock, of_down * below + of_up * above);
      below = above;
    }
  }
  price[i] = value[0];
})";

void launch(const Job& job) {
  static const std::string text = opencl::define("LEAVES", most_leaves) + source;
  opencl::launch(text, opencl::Loops::unrolled, opencl::line(job.count), job.spot, job.strike, job.years,
                 job.price, job.rate, job.volatility, job.steps);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::binomial_tree
