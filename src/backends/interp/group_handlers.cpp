// Fences, and operations across lanes.
#include <algorithm>
#include <atomic>

#include "backends/interp/lanes.hpp"

namespace isokern::backends::interp {
namespace {

using ir::Op;

void count_lanes(const Step& step, const Frame& frame) {
  std::uint32_t count = 0;
  for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
    const auto* lanes = operand_chunk<std::uint8_t>(step, frame, 0, chunk);
    for (std::size_t lane = 0; lane < chunk_lanes; ++lane) count += lanes[lane];
  }
  *result_chunk<std::uint32_t>(step, frame) = count;
}

template <class Visit>
void for_each_warp(const Frame& frame, Visit visit) {
  for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
    for (std::size_t first = 0; first < chunk_lanes; first += ir::warp_size) visit(chunk, first);
  }
}

void warp_bits(const Step& step, const Frame& frame) {
  for_each_warp(frame, [&](std::size_t chunk, std::size_t first) {
    const auto* lanes = operand_chunk<std::uint8_t>(step, frame, 0, chunk) + first;
    std::uint32_t bits = 0;
    for (unsigned lane = 0; lane < ir::warp_size; ++lane) bits |= std::uint32_t{lanes[lane]} << lane;
    std::fill_n(result_chunk<std::uint32_t>(step, frame, chunk) + first, ir::warp_size, bits);
  });
}

template <class T>
void permute(const Step& step, const Frame& frame) {
  for_each_warp(frame, [&](std::size_t chunk, std::size_t first) {
    const T* __restrict values = operand_chunk<T>(step, frame, 0, chunk) + first;
    const std::uint32_t* __restrict sources = operand_chunk<std::uint32_t>(step, frame, 1, chunk) + first;
    T* __restrict results = result_chunk<T>(step, frame, chunk) + first;
    for (unsigned lane = 0; lane < ir::warp_size; ++lane) results[lane] = values[sources[lane]];
  });
}

// A read-modify-write orders as a fence does here, and ThreadSanitizer understands it.
void fence(const Step& /*step*/, const Frame& /*frame*/) {
  static std::atomic<unsigned> fences{0};
  ++fences;
}

}  // namespace

Handler group_handler(Op op, ir::Type type, platform::VectorLevel level) {
  if (op == Op::fence) return at_baseline<fence>;
  if (op == Op::count_lanes) return at_level<count_lanes>(level);
  if (op == Op::warp_bits) return at_level<warp_bits>(level);
  return by_size(type, [&]<class T>(T) { return at_level<permute<T>>(level); });
}

}  // namespace isokern::backends::interp
