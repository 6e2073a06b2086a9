#include <algorithm>

#include "backends/interp/index_accesses.hpp"
#include "backends/interp/lanes.hpp"

namespace isokern::backends::interp {
namespace {

using ir::Op;

template <class T>
T* as_pointer(std::uint64_t address) {
  return std::bit_cast<T*>(static_cast<std::uintptr_t>(address));
}

// Where the lanes of one chunk are in memory.
template <class T>
struct Adjacent {
  Adjacent(const Step& step, const Frame& frame, std::size_t chunk)
      : first(
            as_pointer<T>(*operand_chunk<std::uint64_t>(step, frame, 0) + chunk * chunk_lanes * sizeof(T))) {}
  T& operator[](std::size_t lane) const { return first[lane]; }
  T* first;
};

template <class T>
struct Scattered {
  Scattered(const Step& step, const Frame& frame, std::size_t chunk)
      : addresses(operand_chunk<std::uint64_t>(step, frame, 0, chunk)) {}
  T& operator[](std::size_t lane) const { return *as_pointer<T>(addresses[lane]); }
  const std::uint64_t* addresses;
};

template <class T>
struct Indexed {
  Indexed(const Step& step, const Frame& frame, std::size_t chunk)
      : base(*operand_chunk<std::uint64_t>(step, frame, 0)),
        stride(step.immediate),
        indices(operand_chunk<std::int32_t>(step, frame, index_operand, chunk)) {}
  T& operator[](std::size_t lane) const { return *as_pointer<T>(base + indices[lane] * stride); }
  std::uint64_t base, stride;
  const std::int32_t* indices;
};

// A chunk holds several rows of a group, and along each row an index is often the same, or counts up.
constexpr std::size_t row_lanes = 16;

bool rows_step_by(const std::int32_t* indices, std::uint32_t step) {
  if (std::int64_t{indices[1]} - indices[0] != step) return false;
  std::uint32_t strays = 0;
  for (std::size_t first = 0; first < chunk_lanes; first += row_lanes) {
    if (indices[first] > indices[first + row_lanes - 1]) return false;  // it wraps
    const auto start = static_cast<std::uint32_t>(indices[first]);
#ifdef __GNUC__
#pragma GCC unroll 1  // or it would not be vectorised
#endif
    for (std::uint32_t lane = 0; lane < row_lanes; ++lane)
      strays |= static_cast<std::uint32_t>(indices[first + lane]) ^ (start + lane * step);
  }
  return strays == 0;
}

template <class T>
bool load_rows(T* __restrict values, Indexed<T> memory) {
  if (rows_step_by(memory.indices, 0)) {
    for (std::size_t first = 0; first < chunk_lanes; first += row_lanes)
      std::fill_n(values + first, row_lanes, T{memory[first]});
    return true;
  }
  if (memory.stride != sizeof(T) || !rows_step_by(memory.indices, 1)) return false;
  for (std::size_t first = 0; first < chunk_lanes; first += row_lanes)
    std::memcpy(values + first, &memory[first], row_lanes * sizeof(T));
  return true;
}

template <class T>
bool store_rows(const T* __restrict values, Indexed<T> memory) {
  if (memory.stride != sizeof(T) || !rows_step_by(memory.indices, 1)) return false;
  for (std::size_t first = 0; first < chunk_lanes; first += row_lanes)
    std::memcpy(&memory[first], values + first, row_lanes * sizeof(T));
  return true;
}

template <class T, class Memory, bool masked>
struct Access {
  // Only adjacent lanes become vector instructions.
  static constexpr bool skips_lanes = masked && !std::is_same_v<Memory, Adjacent<T>>;
  static constexpr bool is_indexed = std::is_same_v<Memory, Indexed<T>>;

  static void load_chunk(T* __restrict values, Memory memory, const std::uint8_t* __restrict mask) {
    if constexpr (skips_lanes)
      return for_each_active_lane(mask, [&](std::size_t lane) { values[lane] = memory[lane]; });
    if constexpr (is_indexed) {
      if (load_rows(values, memory)) return;
    }
    for (std::size_t lane = 0; lane < chunk_lanes; ++lane)
      values[lane] = !masked || mask[lane] != 0 ? memory[lane] : T{0};
  }

  static void store_chunk(const T* __restrict values, Memory memory, const std::uint8_t* __restrict mask) {
    if constexpr (skips_lanes)
      return for_each_active_lane(mask, [&](std::size_t lane) { memory[lane] = values[lane]; });
    if constexpr (is_indexed) {
      if (store_rows(values, memory)) return;
    }
    for (std::size_t lane = 0; lane < chunk_lanes; ++lane) {
      if (!masked || mask[lane] != 0) memory[lane] = values[lane];
    }
  }

  static void load(const Step& step, const Frame& frame) {
    for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
      load_chunk(result_chunk<T>(step, frame, chunk), Memory(step, frame, chunk),
                 operand_chunk<std::uint8_t>(step, frame, 1, chunk));
    }
  }

  static void store(const Step& step, const Frame& frame) {
    for (std::size_t chunk = 0; chunk < frame.chunks; ++chunk) {
      store_chunk(operand_chunk<T>(step, frame, 1, chunk), Memory(step, frame, chunk),
                  operand_chunk<std::uint8_t>(step, frame, 2, chunk));
    }
  }

  static Handler handler(Op op, platform::VectorLevel level) {
    return is_load(op) ? at_level<load>(level) : at_level<store>(level);
  }
};

template <class T>
void load_uniform(const Step& step, const Frame& frame) {
  *result_chunk<T>(step, frame) = Adjacent<T>(step, frame, 0)[0];
}

template <class T>
void store_uniform(const Step& step, const Frame& frame) {
  Adjacent<T>(step, frame, 0)[0] = *operand_chunk<T>(step, frame, 1);
}

template <std::size_t count>
void offset_chunk(std::uint64_t* __restrict result, const std::uint64_t* __restrict base,
                  const std::uint64_t* __restrict index, std::uint64_t stride) {
  for (std::size_t lane = 0; lane < count; ++lane) result[lane] = base[lane] + index[lane] * stride;
}

template <bool varying>
void offset(const Step& step, const Frame& frame) {
  for (std::size_t chunk = 0; chunk < (varying ? frame.chunks : 1); ++chunk) {
    offset_chunk<varying ? chunk_lanes : 1>(
        result_chunk<std::uint64_t>(step, frame, chunk), operand_chunk<std::uint64_t>(step, frame, 0, chunk),
        operand_chunk<std::uint64_t>(step, frame, 1, chunk), step.immediate);
  }
}

}  // namespace

Handler access_handler(Op op, ir::Type type, bool masked, bool indexed, Target target) {
  return by_size(type, [&]<class T>(T) -> Handler {
    if (!target.varying) return is_load(op) ? at_baseline<load_uniform<T>> : at_baseline<store_uniform<T>>;
    const auto through = [&]<class Memory>(std::type_identity<Memory>) {
      return masked ? Access<T, Memory, true>::handler(op, target.level)
                    : Access<T, Memory, false>::handler(op, target.level);
    };
    if (op == Op::vector_load || op == Op::vector_store) return through(std::type_identity<Adjacent<T>>());
    return indexed ? through(std::type_identity<Indexed<T>>()) : through(std::type_identity<Scattered<T>>());
  });
}

Handler offset_handler(Target target) {
  return target.varying ? at_level<offset<true>>(target.level) : at_baseline<offset<false>>;
}

}  // namespace isokern::backends::interp
