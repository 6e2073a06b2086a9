// Runs a function of one value on the default device, in each of the ways that take a different path.
#pragma once

#include <cmath>
#include <vector>

#include "support/errors.hpp"

using ik::Value;
using ik::View;

template <class T>
bool same_bits(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
  } else {
    return a == b;
  }
}

// A length at which the device uses its widest code, and still has a ragged end.
inline std::size_t wide_launch() {
  const ik::Device device = ik::default_device();
  if (!device.is_gpu()) return 1027;
  // An emulated GPU has little memory, and one multiprocessor.
  return device.memory_bytes() < (std::uint64_t{2} << 30) ? 4099 : (1 << 20) + 3;
}

template <class T>
ik::Array<T> repeated(const std::vector<T>& pattern, std::size_t length) {
  ik::Array<T> array(length);
  const auto host = array.overwrite();
  for (std::size_t i = 0; i < length; ++i) host[i] = pattern[i % pattern.size()];
  return array;
}

template <class T>
testing::AssertionResult repeats(const ik::Array<T>& array, const std::vector<T>& pattern) {
  const auto host = array.read();
  for (std::size_t i = 0; i < host.size(); ++i) {
    const T expected = pattern[i % pattern.size()];
    if (same_bits(host[i], expected)) continue;
    return testing::AssertionFailure()
           << "element " << i << " of " << host.size() << " (case " << i % pattern.size() << ") is "
           << testing::PrintToString(host[i]) << ", not " << testing::PrintToString(expected);
  }
  return testing::AssertionSuccess();
}

// With constants, so that the folder computes it; then from an array: short, wide, and wide but misaligned.
template <class In, class Out, class Function>
testing::AssertionResult maps_to(Function function, const std::vector<In>& inputs,
                                 const std::vector<Out>& expected,
                                 ik::FloatMode mode = ik::FloatMode::exact) {
  const ik::Kernel folded(
      [&](View<Out> out) {
        for (std::size_t i = 0; i < inputs.size(); ++i) out[i] = function(Value<In>(In{inputs[i]}));
      },
      {.mode = mode});
  ik::Array<Out> results(inputs.size());
  folded.launch(1, results);
  if (auto same = repeats(results, expected); !same) return same << ", from constants";

  const ik::Kernel loaded(
      [&](View<const In> in, View<Out> out) {
        const auto i = ik::index();
        out[i] = function(Value<In>(in[i]));
      },
      {.mode = mode});
  for (const auto& [length, start] :
       {std::pair<std::size_t, std::size_t>{inputs.size(), 0}, {wide_launch(), 0}, {wide_launch(), 1}}) {
    ik::Array<Out> whole(start + length);
    ik::Array<Out> out = whole.slice(start, start + length);
    loaded.launch(length, repeated(inputs, length), out);
    if (auto same = repeats(out, expected); !same) return same << ", from an array, at offset " << start;
  }
  return testing::AssertionSuccess();
}

// The same, and the function must also give these on plain values.
template <class In, class Out, class Function>
testing::AssertionResult maps_on_both_sides(Function function, const std::vector<In>& inputs,
                                            const std::vector<Out>& expected) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto result = static_cast<Out>(function(In{inputs[i]}));
    if (!same_bits<Out>(result, expected[i]))
      return testing::AssertionFailure() << "case " << i << " gives " << +result << " on the host";
  }
  return maps_to<In, Out>(function, inputs, expected);
}
