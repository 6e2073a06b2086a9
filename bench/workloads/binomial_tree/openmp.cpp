#include <cmath>

#include "peers/peer.hpp"
#include "workloads/binomial_tree/job.hpp"

namespace bench::binomial_tree {
namespace {

// g++ vectorises only an innermost loop, so that one runs over several options.
constexpr int lanes = 32;

float larger(float a, float b) { return a > b ? a : b; }

void price_lanes(const Job& job, int first) {
  alignas(64) float strike[lanes], up[lanes], of_up[lanes], of_down[lanes], lowest[lanes], stock[lanes];
  alignas(64) float value[most_leaves][lanes];
  const auto steps = static_cast<float>(job.steps);
#pragma omp simd
  for (int i = 0; i < lanes; ++i) {
    const float dt = job.years[first + i] / steps, move = job.volatility * std::sqrt(dt);
    up[i] = std::exp(move);
    const float down = 1 / up[i], growth = std::exp(job.rate * dt);
    of_up[i] = (growth - down) / ((up[i] - down) * growth);
    of_down[i] = 1 / growth - of_up[i];
    strike[i] = job.strike[first + i];
    stock[i] = lowest[i] = job.spot[first + i] * std::exp(-move * steps);
  }
  for (int j = 0; j <= job.steps; ++j) {
#pragma omp simd
    for (int i = 0; i < lanes; ++i) {
      value[j][i] = larger(strike[i] - stock[i], 0);
      stock[i] *= up[i] * up[i];
    }
  }
  for (int nodes = job.steps; nodes > 0; --nodes) {
#pragma omp simd
    for (int i = 0; i < lanes; ++i) stock[i] = lowest[i] *= up[i];
    for (int j = 0; j < nodes; ++j) {
#pragma omp simd
      for (int i = 0; i < lanes; ++i) {
        value[j][i] = larger(strike[i] - stock[i], of_down[i] * value[j][i] + of_up[i] * value[j + 1][i]);
        stock[i] *= up[i] * up[i];
      }
    }
  }
  for (int i = 0; i < lanes; ++i) job.price[first + i] = value[0][i];
}

void launch(const Job& job) {
#pragma omp parallel for schedule(static)
  for (int first = 0; first < job.count; first += lanes) price_lanes(job, first);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::binomial_tree
