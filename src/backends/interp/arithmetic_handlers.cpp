#include "backends/interp/lanes.hpp"
#include "ir/semantics.hpp"
#include "isokern/c/math.h"
#include "platform/fma.hpp"

namespace isokern::backends::interp {
namespace {

using ir::Form;
using ir::Op;

// The passes leave an fma only where the level has the instruction.
template <class T>
T hardware_fma(T a, T b, T c) {
  return platform::fma_instruction(a, b, c);
}

template <class T>
T exact_fma(T a, T b, T c) {
  if constexpr (sizeof(T) == 4) {
    return ik_fma_f32(a, b, c);
  } else {
    return ik_fma_f64(a, b, c);
  }
}

constexpr bool ignores_sign(Op op) {
  return op != Op::div && op != Op::rem && op != Op::mul_high && op != Op::min && op != Op::max &&
         op != Op::abs && op != Op::shr && op != Op::lt && op != Op::le;
}

template <Op op, class T>
Handler handler_for(Target target) {
  constexpr Form form = ir::describe(op).form;
  if constexpr (std::is_integral_v<T> && std::is_signed_v<T> && ignores_sign(op)) {
    return handler_for<op, std::make_unsigned_t<T>>(target);
  } else if constexpr (form == Form::unary) {
    return Elementwise<ir::semantics::unary<op, T>, T, T>::handler(target);
  } else if constexpr (form == Form::binary) {
    return Elementwise<ir::semantics::binary<op, T>, T, T, T>::handler(target);
  } else if constexpr (form == Form::compare) {
    return Elementwise<ir::semantics::compare<op, T>, std::uint8_t, T, T>::handler(target);
  } else {
    return target.varying ? at_level<Elementwise<hardware_fma<T>, T, T, T, T>::varying>(target.level)
                          : at_baseline<Elementwise<exact_fma<T>, T, T, T, T>::uniform>;
  }
}

}  // namespace

Handler arithmetic_handler(Op op, ir::Type type, Target target) {
  Handler found = nullptr;
  ir::visit_type(type, [&]<class T>(T) {
    ir::semantics::visit_arithmetic(op, [&]<Op known>(std::integral_constant<Op, known>) {
      if constexpr (ir::semantics::accepts<T>(known)) found = handler_for<known, T>(target);
    });
  });
  return found;
}

}  // namespace isokern::backends::interp
