// random.h: checks a distribution's parameters.
#include <bit>
#include <cmath>

#include "algorithms/api.hpp"
#include "algorithms/fill_random.hpp"
#include "platform/processor.hpp"

namespace isokern::algorithms {
namespace {

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw Failure(IK_ERROR_ARGUMENT, otherwise);
}

template <class T>
std::string shortest_text(T number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

template <class T>
RandomParameters real_parameters(const ik_distribution& distribution) {
  const auto a = static_cast<T>(distribution.parameters[0]), b = static_cast<T>(distribution.parameters[1]);
  const auto is_finite_size = [](T x) { return x >= 0 && std::isfinite(x); };
  const auto needs = [&](bool holds, const char* rule) {
    if (!holds) throw Failure(IK_ERROR_ARGUMENT, format(rule, shortest_text(a), shortest_text(b)));
  };
  switch (distribution.kind) {
    case IK_RANDOM_UNIFORM:
      needs(is_finite_size(b - a),
            "a uniform distribution needs low <= high, a finite distance apart, but got $ and $");
      break;
    case IK_RANDOM_NORMAL:
      needs(std::isfinite(a) && is_finite_size(b),
            "a normal distribution needs a finite mean and a finite deviation >= 0, but got $ and $");
      break;
    case IK_RANDOM_GAMMA:
      needs(is_finite_size(a) && is_finite_size(b),
            "a gamma distribution needs a finite shape and scale >= 0, but got $ and $");
      break;
    case IK_RANDOM_EXPONENTIAL:
      require(a > 0, "an exponential distribution needs a rate > 0, but got " + shortest_text(a));
      break;
    default:
      require(a >= 0 && a <= T{0x1p62},
              "a Poisson distribution needs a mean from 0 to 2^62, but got " + shortest_text(a));
  }
  return {ir::to_bits(a), ir::to_bits(b)};
}

template <class T>
RandomParameters integer_parameters(const ik_distribution& distribution) {
  if (distribution.kind == IK_RANDOM_BITS) return {};
  const auto low = static_cast<T>(distribution.low), high = static_cast<T>(distribution.high);
  require(
      static_cast<std::int64_t>(low) == distribution.low &&
          static_cast<std::int64_t>(high) == distribution.high,
      format("the bounds $ and $ do not fit the type of the elements", distribution.low, distribution.high));
  require(low < high, format("random integers need low < high, but got $ and $", low, high));
  return {static_cast<std::uint64_t>(low), static_cast<std::uint64_t>(high)};
}

RandomParameters checked_parameters(const ik_distribution& distribution) {
  // Read as numbers, because C may pass what is outside a C++ enum's range.
  const auto kind = std::bit_cast<std::uint32_t>(distribution.kind);
  const auto type = std::bit_cast<std::uint32_t>(distribution.type);
  require(kind <= IK_RANDOM_POISSON, format("there is no kind of distribution numbered $", kind));
  if (kind >= IK_RANDOM_UNIFORM) {
    require(type == IK_F32 || type == IK_F64, "this distribution's type must be IK_F32 or IK_F64");
    const platform::IeeeFloatMode mode;
    return type == IK_F32 ? real_parameters<float>(distribution) : real_parameters<double>(distribution);
  }
  switch (type) {
    case IK_I32: return integer_parameters<std::int32_t>(distribution);
    case IK_U32: return integer_parameters<std::uint32_t>(distribution);
    case IK_I64: return integer_parameters<std::int64_t>(distribution);
    case IK_U64: return integer_parameters<std::uint64_t>(distribution);
    default: throw Failure(IK_ERROR_ARGUMENT, "this distribution's type must be a 32- or 64-bit integer");
  }
}

}  // namespace
}  // namespace isokern::algorithms

ik_status ik_random_fill(ik_array* array, const ik_distribution* distribution, const ik_draws* draws,
                         const ik_position* position) {
  using namespace isokern;
  using namespace isokern::algorithms;
  return on_one_device(position, [&] {
    const RandomParameters parameters = checked_parameters(*not_null(distribution, "the distribution"));
    fill_random(existing(array), *distribution, parameters, *not_null(draws, "the choice of draws"));
  });
}
