#include "math/definitions.hpp"

#include <utility>

#include "math/erf.hpp"
#include "math/exp.hpp"
#include "math/fma.hpp"
#include "math/log.hpp"
#include "math/pow.hpp"
#include "math/sin_cos.hpp"

namespace isokern::math {
namespace {

template <class F, class... Parameters>
ik_value trace(F (*algorithm)(const Parameters&...), const ik_value* operands) {
  return [&]<std::size_t... I>(std::index_sequence<I...> /*indices*/) {
    return algorithm(F(detail::Computed{operands[I]})...).current();
  }(std::index_sequence_for<Parameters...>());
}

template <auto Algorithm>
ik_value define(const ik_value* operands) {
  return trace(Algorithm, operands);
}

template <class F>
Definition find_for(std::string_view operation) {
  if (operation == "exp") return define<&math::exp<F>>;
  if (operation == "log") return define<&math::log<F>>;
  if (operation == "sin") return define<&math::sin<F>>;
  if (operation == "cos") return define<&math::cos<F>>;
  if (operation == "pow") return define<&math::pow<F>>;
  if (operation == "erf") return define<&math::erf<F>>;
  if (operation == "fma") return define<&software_fma<F>>;
  return nullptr;
}

}  // namespace

Definition find_definition(std::string_view operation, ik_type type) {
  if (type == IK_F32) return find_for<Value<float>>(operation);
  if (type == IK_F64) return find_for<Value<double>>(operation);
  return nullptr;
}

}  // namespace isokern::math
