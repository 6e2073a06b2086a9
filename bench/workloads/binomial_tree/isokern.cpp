#include <algorithm>

#include "harness/data.hpp"
#include "workloads/binomial_tree/job.hpp"

namespace bench::binomial_tree {
namespace {

void kernel(ik::View<const float> spot, ik::View<const float> strikes, ik::View<const float> years,
            ik::View<float> price, ik::Value<float> rate, ik::Value<float> volatility, ik::Value<int> steps) {
  auto i = ik::index();
  auto strike = strikes[i], dt = years[i] / steps;
  auto move = volatility * ik::sqrt(dt);
  auto up = ik::exp(move), down = 1 / up, growth = ik::exp(rate * dt);
  auto of_up = (growth - down) / ((up - down) * growth), of_down = 1 / growth - of_up;
  auto spacing = up * up, lowest = spot[i] * ik::exp(-move * steps);

  ik::LocalArray<ik::Value<float>, most_leaves> value;
  auto stock = lowest;
  for (auto j : ik::range(steps + 1)) {
    value[j] = ik::max(strike - stock, 0.0f);
    stock *= spacing;
  }
  for (auto nodes : ik::range(steps, 0, -1)) {
    lowest *= up;
    stock = lowest;
    for (auto j : ik::range(nodes)) {
      value[j] = ik::max(strike - stock, of_down * value[j] + of_up * value[j + 1]);
      stock *= spacing;
    }
  }
  price[i] = value[0];
}

double expected_price(double spot, double strike, double years, double rate, double volatility, int steps) {
  const double up = std::exp(volatility * std::sqrt(years / steps)), growth = std::exp(rate * years / steps);
  const double chance = (growth - 1 / up) / (up - 1 / up);
  std::array<double, most_leaves + 1> value{};
  for (int level = steps; level >= 0; --level) {
    double stock = spot * std::pow(up, -level);
    for (int j = 0; j <= level; ++j, stock *= up * up) {
      value[j] = std::max(strike - stock, ((1 - chance) * value[j] + chance * value[j + 1]) / growth);
    }
  }
  return value[0];
}

void enter(Contest& contest) {
  const auto count = static_cast<int>(contest.items() / (contest.at_gpu_size() ? 64 : 256));
  const float rate = 0.03f, volatility = 0.3f;
  const int steps = 100;
  const Uniform<float> random_spot{1, 20, 40}, random_strike{2, 20, 40}, random_years{3, 0.25, 3};
  const Input<float> spot(contest, count, random_spot), strike(contest, count, random_strike),
      years(contest, count, random_years);
  Output<float> price(contest, count, {.error = 2e-3, .one_in = 7}, [&](std::size_t i) {
    return expected_price(random_spot(i), random_strike(i), random_years(i), rate, volatility, steps);
  });

  contest.add_isokern({&price}, kernel, count, spot.array, strike.array, years.array, price.array, rate,
                      volatility, steps);
  contest.add_peers(
      {&price}, Job{spot.peer(), strike.peer(), years.peer(), price.peer(), rate, volatility, steps, count});
  contest.run();
}

const bool added = add_workload({"binomial_tree", enter, comparisons_with_every_peer()});

}  // namespace
}  // namespace bench::binomial_tree
