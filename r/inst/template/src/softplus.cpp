// After a change to what is registered, run cpp11::cpp_register().
#include <cpp11/R.hpp>
#include <isokern/r.hpp>

namespace ik = isokern;

[[cpp11::register]] SEXP softplus(SEXP values) {
  static const ik::Kernel kernel([](ik::View<const double> x, ik::View<double> y) {
    const auto i = ik::index();
    // log(1 + exp(x)), with no overflow.
    y[i] = ik::max(x[i], 0.0) + ik::log1p(ik::exp(-ik::abs(x[i])));
  });
  const ik::r::Input<double> x(values);
  auto y = ik::Array<double>::unspecified(x->size());
  kernel.launch(x->size(), *x, y);
  return ik::r::resident(std::move(y));
}
