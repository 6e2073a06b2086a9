// Prints each function's worst error, for docs/math.md. Usage: measure_error [MILLIONS_OF_SAMPLES]
#include <cstdio>
#include <string>

#include "reference.hpp"

namespace isokern::math_test {
namespace {

template <class Fn>
class WorstError {
  using T = typename Fn::Type;
  using Wide = std::conditional_t<std::same_as<T, float>, double, long double>;
  using Limits = std::numeric_limits<T>;

 public:
  void consider(const Arguments<T>& arguments) {
    const T result = Fn::call(arguments);
    if (is_plainly_better(arguments, result)) return;
    const double error = Reference<Fn>(arguments).error_of(result);
    if (error <= error_) return;
    error_ = error;
    where_ = arguments;
  }

  void print() const { std::printf("%.3f ulp at %s\n", error_, describe<Fn>(where_).c_str()); }

 private:
  static Wide estimate(Wide x, Wide y) {
    constexpr std::string_view name = Fn::name;
    if (name == "exp") return std::exp(x);
    if (name == "log") return std::log(x);
    if (name == "sin") return std::sin(x);
    if (name == "cos") return std::cos(x);
    if (name == "erf") return std::erf(x);
    return std::pow(x, y);
  }

  // MPFR is slow, so libm in a wider type sifts the candidates.
  bool is_plainly_better(const Arguments<T>& arguments, T result) const {
    if (std::numeric_limits<Wide>::digits < Limits::digits + 10) return false;
    const Wide truth = estimate(arguments[0], arguments[1]);
    const auto best = static_cast<T>(truth);
    if (same_bits(result, best) && error_ > 0.51) return true;
    const T below = std::min(std::abs(result), std::abs(best));
    return std::abs(result - truth) < (error_ - 0.01) * (stepped(below, 1) - below);
  }

  double error_ = 0;
  Arguments<T> where_{};
};

template <class Fn>
WorstError<Fn> sample(long count) {
  WorstError<Fn> worst;
  Inputs<typename Fn::Type> inputs;
  for (long i = 0; i < count; ++i) worst.consider(Fn::draw(inputs));
  return worst;
}

// Samples both types, and tries every float in [from, to) with each of `signs`.
template <template <class> class Fn>
void measure(long count, float from = 0, float to = 0, std::initializer_list<float> signs = {1}) {
  WorstError<Fn<float>> worst = sample<Fn<float>>(count);
  for (const float sign : signs) {
    for (float x = from; x < to; x = stepped(x, 1)) worst.consider({sign * x});
  }
  worst.print();
  sample<Fn<double>>(count).print();
}

}  // namespace
}  // namespace isokern::math_test

int main(int argc, char** argv) {
  using namespace isokern::math_test;
  const long count = (argc > 1 ? std::stol(argv[1]) : 10) * 1'000'000;
  measure<Exp>(count, 0x1p-12F, 105, {1, -1});
  measure<Log>(count, 0x1p-8F, 0x1p8F);
  measure<Sin>(count, 0x1p-8F, 0x1p20F);
  measure<Cos>(count, 0x1p-8F, 0x1p20F);
  measure<Pow>(count);
  measure<Erf>(count, 0x1p-12F, 4.5F);
}
