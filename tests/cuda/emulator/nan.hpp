#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace fake_cuda {

// Single-precision arithmetic makes only one NaN. Double precision keeps payloads, as the host does.
inline float canonical(float value) {
  return std::isnan(value) ? std::bit_cast<float>(std::uint32_t{0x7fff'ffff}) : value;
}
inline double canonical(double value) { return value; }

}  // namespace fake_cuda
