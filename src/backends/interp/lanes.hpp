// Turns a function of one lane into handlers, compiled for each level of processor.
#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "backends/interp/handlers.hpp"

namespace isokern::backends::interp {

template <class T>
T* result_chunk(const Step& step, const Frame& frame, std::size_t chunk = 0) {
  return reinterpret_cast<T*>(frame.registers + step.result) + chunk * chunk_lanes;
}

template <class T>
const T* operand_chunk(const Step& step, const Frame& frame, std::size_t operand, std::size_t chunk = 0) {
  return reinterpret_cast<const T*>(frame.registers + step.operands[operand].offset +
                                    chunk * step.operands[operand].stride);
}

// Of one chunk. It gathers the mask into a word first, since a test of each lane would often be mispredicted.
template <class Visit>
void for_each_active_lane(const std::uint8_t* mask, Visit&& visit) {
  static_assert(chunk_lanes == 64);
  std::uint64_t bits = 0;
  for (std::size_t first = 0; first < chunk_lanes; first += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, mask + first, sizeof bytes);
    bits |= (bytes * 0x0102040810204080 >> 56) << first;
  }
  if (bits == UINT64_MAX) {
    for (std::size_t lane = 0; lane < chunk_lanes; ++lane) visit(lane);
    return;
  }
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

// The copies of the step and frame cannot alias the registers, so the loops need not reload them.
template <auto body>
const Step* at_baseline(const Step* step, const Frame& frame) {
  body(Step(*step), Frame(frame));
  return step + 1;
}

template <auto body>
ISOKERN_FOR_AVX2 const Step* at_avx2(const Step* step, const Frame& frame) {
  body(Step(*step), Frame(frame));
  return step + 1;
}

template <auto body>
ISOKERN_FOR_AVX512 const Step* at_avx512(const Step* step, const Frame& frame) {
  body(Step(*step), Frame(frame));
  return step + 1;
}

template <auto body>
Handler at_level(platform::VectorLevel level) {
  using enum platform::VectorLevel;
  return level == avx512 ? at_avx512<body> : level == avx2 ? at_avx2<body> : at_baseline<body>;
}

template <auto function, class Result, class... Operands>
struct Elementwise {
  // The result may have an operand's register, but no lane depends on another.
  template <std::size_t count>
  static void apply(Result* result, const Operands*... operands) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#elif defined(__GNUC__)
#pragma GCC ivdep
#endif
    for (std::size_t lane = 0; lane < count; ++lane) result[lane] = function(operands[lane]...);
  }

  template <std::size_t count, std::size_t... I>
  static void apply_to_chunk(const Step& step, const Frame& frame, std::size_t chunk,
                             std::index_sequence<I...> /*operands*/) {
    apply<count>(result_chunk<Result>(step, frame, chunk), operand_chunk<Operands>(step, frame, I, chunk)...);
  }

  static void uniform(const Step& step, const Frame& frame) {
    apply_to_chunk<1>(step, frame, 0, std::index_sequence_for<Operands...>());
  }

  static void varying(const Step& step, const Frame& frame) {
    for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
      apply_to_chunk<chunk_lanes>(step, frame, chunk, std::index_sequence_for<Operands...>());
    }
  }

  static Handler handler(Target target) {
    return target.varying ? at_level<varying>(target.level) : at_baseline<uniform>;
  }
};

// Calls `visit` with a zero of the unsigned type that is as large as `type`.
template <class Visit>
Handler by_size(ir::Type type, Visit&& visit) {
  switch (ir::size_of(type)) {
    case 1: return visit(std::uint8_t{});
    case 2: return visit(std::uint16_t{});
    case 4: return visit(std::uint32_t{});
    default: return visit(std::uint64_t{});
  }
}

}  // namespace isokern::backends::interp
