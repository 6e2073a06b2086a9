// mov and cvt.
#include <limits>

#include "cuda/emulator/nan.hpp"
#include "cuda/emulator/statement.hpp"

namespace fake_cuda {
namespace {

enum class Rounding { none, nearest, to_nearest_integer, to_zero, down, up };

Rounding take_rounding(Statement& in) {
  if (in.take("rn")) return Rounding::nearest;
  if (in.take("rni")) return Rounding::to_nearest_integer;
  if (in.take("rzi")) return Rounding::to_zero;
  if (in.take("rmi")) return Rounding::down;
  return in.take("rpi") ? Rounding::up : Rounding::none;
}

template <class To, class From>
To truncate_and_clamp(From value) {
  using Limits = std::numeric_limits<To>;
  // Only from f32 to fewer than 64 bits does NaN give 0. Otherwise it gives the top bit alone.
  if (std::isnan(value))
    return sizeof(From) == 4 && sizeof(To) < 8 ? To{0}
                                               : static_cast<To>(std::uint64_t{1} << (8 * sizeof(To) - 1));
  if (value <= static_cast<From>(Limits::min())) return Limits::min();
  return value >= static_cast<From>(Limits::max()) ? Limits::max() : static_cast<To>(value);
}

template <class T>
void round_to_integer(Statement& in, Rounding rounding) {
  if (rounding == Rounding::to_nearest_integer) in.compute([](T a) { return canonical(std::nearbyint(a)); });
  if (rounding == Rounding::to_zero) in.compute([](T a) { return canonical(std::trunc(a)); });
  if (rounding == Rounding::down) in.compute([](T a) { return canonical(std::floor(a)); });
  if (rounding == Rounding::up) in.compute([](T a) { return canonical(std::ceil(a)); });
}

// The ISA requires a rounding modifier wherever precision can be lost, and forbids one elsewhere.
template <class To, class From>
void convert(Statement& in, Rounding rounding) {
  constexpr bool to_float = std::is_floating_point_v<To>, from_float = std::is_floating_point_v<From>;
  if constexpr (to_float && std::is_same_v<To, From>) {
    round_to_integer<To>(in, rounding);
  } else if constexpr (to_float) {
    if (rounding == (from_float && sizeof(To) > sizeof(From) ? Rounding::none : Rounding::nearest))
      in.compute([](From a) { return static_cast<To>(a); });
  } else if constexpr (from_float) {
    if (rounding == Rounding::to_zero) in.compute([](From a) { return truncate_and_clamp<To>(a); });
  } else if (rounding == Rounding::none) {
    in.compute([](From a) { return static_cast<To>(+a); });
  }
}

template <class Visit>
void dispatch_number(Statement& in, Type type, Visit visit) {
  if (type.kind == Type::untyped) in.refuse();
  in.dispatch<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
              std::int64_t, std::uint64_t, float, double>(type, visit);
}

// mov.b64 also splits a register into halves, and joins them.
void decode_move(Statement& in, Type type) {
  const auto halves = [&](void (Statement::*take)(Type)) {
    in.open_vector();
    for (int i = 0; i < 2; ++i) (in.*take)({Type::untyped, 32});
    in.close_vector();
  };
  const bool may_pack = type == Type{Type::untyped, 64};
  if (may_pack && in.next_is_vector()) {
    halves(&Statement::result);
    in.source(type);
    return in.run_with([](Thread& thread, const Instruction& move) {
      const auto whole = thread.get<std::uint64_t>(move.operands[2]);
      thread.set(move.operands[0], static_cast<std::uint32_t>(whole));
      thread.set(move.operands[1], whole >> 32);
    });
  }
  in.result(type);
  if (may_pack && in.next_is_vector()) {
    halves(&Statement::source);
    return in.run_with([](Thread& thread, const Instruction& move) {
      thread.set(move.operands[0], thread.get<std::uint64_t>(move.operands[2]) << 32 |
                                       thread.get<std::uint32_t>(move.operands[1]));
    });
  }
  in.source(type);
  in.dispatch<bool, std::int32_t, std::uint32_t, std::int64_t, std::uint64_t, float, double>(
      type, [&]<class T>(T) {
        in.run_with([](Thread& thread, const Instruction& move) {
          thread.set(move.operands[0], thread.get<T>(move.operands[1]));
        });
      });
}

}  // namespace

bool decode_conversion(Statement& in) {
  if (in.opcode() == "mov") {
    in.allow_addresses();
    decode_move(in, in.take_type());
  } else if (in.opcode() == "cvt") {
    const Rounding rounding = take_rounding(in);
    const Type to = in.take_type(), from = in.take_type();
    in.allow_wider_registers();
    dispatch_number(in, to, [&]<class To>(To) {
      dispatch_number(in, from, [&]<class From>(From) { convert<To, From>(in, rounding); });
    });
  } else {
    return false;
  }
  return true;
}

}  // namespace fake_cuda
