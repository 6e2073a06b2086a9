// Prints each function's worst error, for docs/math.md. Usage: measure_error [THOUSANDS_OF_SAMPLES [NAME...]]
#include <cstdio>

#include "isokern/isokern.hpp"
#include "reference.hpp"

namespace isokern::math_test {
namespace {

template <class T>
struct WorstError {
  void consider(const Arguments<T>& arguments) {
    const double found = Reference<T>(tested, arguments).error_of(tested.call(arguments));
    if (found <= error) return;
    error = found;
    where = arguments;
  }

  void print() const {
    std::printf("%.3f ulp at %s\n", error, describe(tested, where).c_str());
    std::fflush(stdout);
  }

  const Function<T>& tested;
  double error = 0;
  Arguments<T> where{};
};

// MPFR would take days. So the f64 function, whose own error is 2^-28 of an f32's ulp, finds the worst of
// each million floats on the default device, and MPFR measures those.
void try_every_float(WorstError<float>& worst) {
  constexpr std::int64_t run = 1 << 20;
  const Function<double>& wide = function<double>(worst.tested.name);
  const bool has_zeros = wide.name == "lgamma" || wide.name == "digamma";
  const auto rough_error = [&](const Value<std::int64_t>& bits) {
    const Value<float> x = bit_cast<float>(cast<std::uint32_t>(bits));
    const Value<double> result = worst.tested.traced({x, x, x}), truth = wide.traced({x, x, x});
    const Value<double> size = max(abs(truth), select(x < 0 && has_zeros, 1.0, 0x1p-126));
    const Value<double> error = abs(clamp(result, -0x1p128, 0x1p128) - clamp(truth, -0x1p128, 0x1p128)) /
                                bit_cast<double>(bit_cast<std::uint64_t>(size) >> 52 << 52);
    const Value<bool> is_alike = select(isnan(truth), isnan(result),
                                        !isnan(result) && (signbit(result) == signbit(truth) || has_zeros));
    return select(is_alike, select(isnan(truth), 0.0, error), 1.0);
  };
  std::int64_t first = 0;
  for (const std::int64_t place :
       argmax(map(rough_error, iota<2>({(std::int64_t{1} << 32) / run, run})), 1).read()) {
    worst.consider({std::bit_cast<float>(static_cast<std::uint32_t>(first + place))});
    first += run;
  }
}

template <class T>
WorstError<T> sample(const Function<T>& tested, int count) {
  WorstError<T> worst{tested};
  for (const Arguments<T>& arguments : tested.arguments(tested.bound < 4 ? count : count / 10))
    worst.consider(arguments);
  return worst;
}

}  // namespace
}  // namespace isokern::math_test

int main(int argc, char** argv) try {
  using namespace isokern::math_test;
  const int count = (argc > 1 ? std::stoi(argv[1]) : 500) * 1000;
  for (const Function<float>& tested : functions<float>()) {
    if (tested.bound == correctly_rounded ||
        (argc > 2 && std::count(argv + 2, argv + argc, tested.name) == 0))
      continue;
    WorstError<float> worst = sample(tested, tested.arity == 1 ? 0 : count);
    if (tested.arity == 1) try_every_float(worst);
    worst.print();
    sample(function<double>(tested.name), count).print();
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "measure_error: %s\n", error.what());
  return 1;
}
