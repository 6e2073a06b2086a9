#include "math/definitions.hpp"

#include <utility>

#include "ir/operations.hpp"
#include "math/algorithms.hpp"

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
#define ISOKERN_ROW(identifier, name, ...) \
  if (operation == name) return define<&math::identifier<F>>;
  ISOKERN_LIBRARY_OPERATIONS(ISOKERN_ROW)
#undef ISOKERN_ROW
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
