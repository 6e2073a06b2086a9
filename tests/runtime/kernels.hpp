// The kernels that these tests share. They are traced in one file, which keeps the build short.
#pragma once

#include "isokern/isokern.hpp"

namespace ik = isokern;

using Ints = ik::Array<int>;

// Each member is a new kernel, which no device has loaded yet.
struct Kernels {
  Kernels();

  ik::Kernel<void(ik::Value<int>, ik::View<int>)> fill;      // y[i] = a
  ik::Kernel<void(ik::Value<int>, ik::View<int>)> scale;     // y[i] *= a
  ik::Kernel<void(ik::View<const int>, ik::View<int>)> add;  // y[i] += x[i]
};

// y[i] += amount. The amount is a constant in the code, so each one needs a compilation of its own.
ik::Kernel<void(ik::View<int>)> add_constant(int amount);

inline Ints filled(std::size_t length, int value) { return Ints(std::vector<int>(length, value)); }

// How much one of the process's counters has risen since this was made.
class Rise {
 public:
  explicit Rise(ik_counter counter) : counter_(counter), start_(ik_count(counter)) {}
  std::uint64_t operator()() const { return ik_count(counter_) - start_; }

 private:
  ik_counter counter_;
  std::uint64_t start_;
};
