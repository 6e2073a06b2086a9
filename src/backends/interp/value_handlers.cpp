// Handlers that make, move and convert values.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "backends/interp/lanes.hpp"
#include "ir/semantics.hpp"

namespace isokern::backends::interp {
namespace {

// A loop over lanes would become a call of memmove, while pieces of a fixed size are a few vector moves.
template <class T>
void copy_lanes(const Step& step, const Frame& frame) {
  for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
    T* to = result_chunk<T>(step, frame, chunk);
    const T* from = operand_chunk<T>(step, frame, 0, chunk);
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < chunk_lanes; lane += 32 / sizeof(T))
      std::memcpy(to + lane, from + lane, 32);
  }
}

template <class T>
void copy_uniform(const Step& step, const Frame& frame) {
  *result_chunk<T>(step, frame) = *operand_chunk<T>(step, frame, 0);
}

// A condition is 0 or 1.
template <class T>
T choose(std::uint8_t condition, T a, T b) {
  return static_cast<T>(b ^ ((a ^ b) & (T{0} - T{condition})));
}

template <class T>
void spread(const Step& step, const Frame& frame) {
  T* lanes = result_chunk<T>(step, frame);
  std::fill_n(lanes, chunk_lanes, T{lanes[0]});
}

template <class T>
void number_lanes(const Step& step, const Frame& frame) {
  std::iota(result_chunk<T>(step, frame), result_chunk<T>(step, frame) + block_lanes, T{0});
}

void any_lane(const Step& step, const Frame& frame) {
  std::uint64_t found = 0;
  for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
    const auto* words = operand_chunk<std::uint64_t>(step, frame, 0, chunk);
    for (std::size_t word = 0; word < chunk_lanes / 8; ++word) found |= words[word];
  }
  *result_chunk<std::uint8_t>(step, frame) = found != 0 ? 1 : 0;
}

// Narrower values are read from the low bytes, as on every supported processor.
const Step* set(const Step* step, const Frame& frame, std::uint64_t bits) {
  static_assert(std::endian::native == std::endian::little);
  *result_chunk<std::uint64_t>(*step, frame) = bits;
  return step + 1;
}

}  // namespace

Handler convert_handler(ir::Type to, ir::Type from, Target target) {
  if (!is_float(to) && !is_float(from) && size_of(to) == size_of(from)) return copy_handler(to, target);
  return ir::visit_type(from, [&]<class From>(From) {
    return ir::visit_type(to, [&]<class Named>(Named) {
      // Between integers, the sign of the result changes no bits.
      using To = std::conditional_t<std::is_integral_v<From> && std::is_integral_v<Named>,
                                    ir::UnsignedLike<Named>, Named>;
      return Elementwise<ir::semantics::convert<To, From>, To, From>::handler(target);
    });
  });
}

Handler copy_handler(ir::Type type, Target target) {
  return by_size(type, [&]<class T>(T) {
    return target.varying ? at_level<copy_lanes<T>>(target.level) : at_baseline<copy_uniform<T>>;
  });
}

Handler select_handler(ir::Type type, Target target) {
  return by_size(type,
                 [&]<class T>(T) { return Elementwise<choose<T>, T, std::uint8_t, T, T>::handler(target); });
}

Handler spread_handler(ir::Type type, platform::VectorLevel level) {
  return by_size(type, [&]<class T>(T) { return at_level<spread<T>>(level); });
}

Handler lane_handler(ir::Type type) {
  return by_size(type, []<class T>(T) -> Handler { return at_baseline<number_lanes<T>>; });
}

Handler any_handler(platform::VectorLevel level) { return at_level<any_lane>(level); }

const Step* set_constant(const Step* step, const Frame& frame) { return set(step, frame, step->immediate); }
const Step* set_index(const Step* step, const Frame& frame) {
  return set(step, frame, frame.span.first[step->immediate]);
}
const Step* set_grid_size(const Step* step, const Frame& frame) {
  return set(step, frame, frame.span.grid[step->immediate]);
}

const Step* set_dynamic_shared(const Step* step, const Frame& frame) {
  return set(step, frame, frame.span.dynamic_address);
}
const Step* set_dynamic_size(const Step* step, const Frame& frame) {
  return set(step, frame, frame.span.dynamic_bytes);
}

const Step* point_into_parameters(const Step* step, const Frame& frame) {
  return set(step, frame, reinterpret_cast<std::uintptr_t>(frame.parameters + step->immediate));
}

const Step* point_into_registers(const Step* step, const Frame& frame) {
  return set(step, frame, reinterpret_cast<std::uintptr_t>(frame.registers + step->immediate));
}

const Step* jump(const Step* step, const Frame& /*frame*/) {
  return step + static_cast<std::int64_t>(step->immediate);
}

const Step* jump_unless(const Step* step, const Frame& frame) {
  return *operand_chunk<std::uint8_t>(*step, frame, 0) != 0 ? step + 1 : jump(step, frame);
}

const Step* stop(const Step* /*step*/, const Frame& /*frame*/) { return nullptr; }

}  // namespace isokern::backends::interp
