// The library's algorithms, over Stored. None knows of NA: R/ deals with that before and after.
#include "isokern/c/algorithms.h"

#include <numeric>
#include <vector>

#include "isokern/c/random.h"
#include "stored.hpp"

using namespace isokern::r;

namespace {

using Expression = std::unique_ptr<ik_expression, Releaser<ik_expression_release>>;

// Runs a step whose last argument is for its result.
template <class Step, class... Arguments>
Expression made(Step step, Arguments... arguments) {
  ik_expression* result = nullptr;
  check(step(arguments..., &result));
  return Expression(result);
}

struct Layout {
  explicit Layout(ik_type type)
      : field{type, 0}, whole{static_cast<std::uint32_t>(size_of(type)), 1, &field} {}
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  ik_field field;
  ik_layout whole;
};

// R's first axis is the fastest, and the library's last.
ik_shape shape_of(const cpp11::doubles& extents) {
  ik_shape shape{static_cast<std::uint32_t>(extents.size()), {}};
  for (std::uint32_t axis = 0; axis < shape.rank; ++axis)
    shape.extents[shape.rank - 1 - axis] = static_cast<std::uint64_t>(extents[static_cast<R_xlen_t>(axis)]);
  return shape;
}

// A shape may take only the first elements.
Expression of(SEXP pointer, const ik_shape* shape = nullptr) {
  const Stored& stored = Stored::of(pointer);
  const ik_shape flat{1, {static_cast<std::uint64_t>(stored.length)}};
  const Layout layout(stored.type);
  if (shape == nullptr) shape = &flat;
  const OwnedArray part =
      share(stored.array.get(), std::accumulate(shape->extents, shape->extents + shape->rank,
                                                std::uint64_t{layout.whole.size}, std::multiplies<>()));
  return made(ik_expression_of_array, part.get(), &layout.whole, shape, nullptr);
}

}  // namespace

// Summarises a function of the operands, each a Stored or one number of the type that names it. An axis of 0
// is all of them.
[[cpp11::register]] SEXP summarise_stored(SEXP term, cpp11::list operands, std::string type,
                                          std::string summary, cpp11::doubles extents, int axis) {
  const ik_shape shape = shape_of(extents);
  std::vector<Expression> held;
  std::vector<const ik_expression*> given;
  for (R_xlen_t i = 0; i < operands.size(); ++i) {
    if (TYPEOF(operands[i]) == EXTPTRSXP) {
      held.push_back(of(operands[i], &shape));
    } else {
      const Layout layout(type_named(std::string(operands.names()[i])));
      std::uint64_t bits = 0;
      put_number(Rf_asReal(operands[i]), layout.field.type, &bits);
      held.push_back(made(ik_expression_of_value, &bits, &layout.whole));
    }
    given.push_back(held.back().get());
  }
  const Layout layout(type_named(type));
  const Expression terms = made(ik_expression_map, ModulePointer(term).get(), given.data(), given.size(),
                                &layout.whole, 1, nullptr);
  const int along = axis == 0 ? IK_ALL_AXES : static_cast<int>(shape.rank) - axis;
  ik_array* result = nullptr;
  if (summary == "prod") {
    const ik_operator product{"mul", nullptr};
    std::uint64_t one = 0;
    put_number(1, layout.field.type, &one);
    check(ik_reduce(terms.get(), along, &product, &one, nullptr, &result));
  } else {
    check(ik_summarise(terms.get(), along,
                       summary == "sum"   ? IK_SUM
                       : summary == "min" ? IK_MINIMUM
                                          : IK_MAXIMUM,
                       nullptr, &result));
  }
  return Stored::adopt(result, layout.field.type, axis == 0 ? 1 : static_cast<R_xlen_t>(extents[2 - axis]))
      .release();
}

[[cpp11::register]] SEXP scan_stored(SEXP values, std::string operation) {
  const ik_operator combine{operation.c_str(), nullptr};
  ik_array* result = nullptr;
  check(ik_scan(of(values).get(), &combine, nullptr, nullptr, &result));
  return Stored::adopt(result, Stored::of(values).type, Stored::of(values).length).release();
}

// The values in the order of the keys, or the keys themselves if there are none.
[[cpp11::register]] SEXP sort_stored(SEXP keys, SEXP values, bool is_decreasing) {
  const bool has_values = values != R_NilValue;
  ik_array *sorted_keys = nullptr, *sorted_values = nullptr;
  check(ik_sort(of(keys).get(), has_values ? of(values).get() : nullptr, nullptr, is_decreasing ? 1 : 0,
                nullptr, &sorted_keys, has_values ? &sorted_values : nullptr));
  const OwnedArray unwanted(has_values ? sorted_keys : nullptr);
  const Stored& model = Stored::of(has_values ? values : keys);
  return Stored::adopt(has_values ? sorted_values : sorted_keys, model.type, model.length).release();
}

[[cpp11::register]] SEXP compact_stored(SEXP values, SEXP keep) {
  ik_array* result = nullptr;
  std::uint64_t length = 0;
  check(ik_compact(of(values).get(), of(keep).get(), nullptr, &result, &length));
  return Stored::adopt(result, Stored::of(values).type, static_cast<R_xlen_t>(length)).release();
}

// A copy of the target with the values at those places, which count from 0.
[[cpp11::register]] SEXP scatter_stored(SEXP target, SEXP places, SEXP values) {
  const Stored& original = Stored::of(target);
  ik_array* array = nullptr;
  check(ik_array_clone(original.array.get(), &array));
  Stored copy = Stored::adopt(array, original.type, original.length);
  const Expression given = of(places);
  const ik_expression* operand = given.get();
  check(ik_scatter(array, made(ik_expression_apply, "convert", IK_I64, &operand, 1, nullptr).get(),
                   of(values).get(), nullptr));
  return std::move(copy).release();
}

[[cpp11::register]] SEXP multiply_stored(SEXP a, cpp11::doubles a_extents, SEXP b, cpp11::doubles b_extents) {
  const ik_shape left = shape_of(a_extents), right = shape_of(b_extents);
  ik_array* product = nullptr;
  // The library sees each matrix transposed.
  check(ik_matmul(of(b, &right).get(), of(a, &left).get(), nullptr, &product));
  return Stored::adopt(product, Stored::of(a).type, static_cast<R_xlen_t>(a_extents[0] * b_extents[1]))
      .release();
}

// The kind is an ik_distribution_kind, and the seed is two words of 32 bits.
[[cpp11::register]] SEXP draw_stored(int kind, std::string type, double length, cpp11::doubles parameters,
                                     cpp11::doubles seed) {
  ik_distribution distribution{
      static_cast<ik_distribution_kind>(kind), type_named(type), {parameters[0], parameters[1]}, 0, 0};
  if (kind == IK_RANDOM_INTEGER) {
    distribution.low = static_cast<std::int64_t>(parameters[0]);
    distribution.high = static_cast<std::int64_t>(parameters[1]);
  }
  const ik_draws draws{static_cast<std::uint64_t>(seed[0]) << 32 | static_cast<std::uint64_t>(seed[1]), 0, 0};
  Stored drawn =
      Stored::allocate(kind == IK_RANDOM_POISSON ? IK_I64 : distribution.type, static_cast<R_xlen_t>(length));
  check(ik_random_fill(drawn.array.get(), &distribution, &draws, nullptr));
  if (kind != IK_RANDOM_POISSON) return std::move(drawn).release();

  const cpp11::sexp wide = std::move(drawn).release();
  const Expression counts = of(wide);
  const ik_expression* operand = counts.get();
  Stored narrow = Stored::allocate(IK_I32, static_cast<R_xlen_t>(length));
  ik_expression* source = made(ik_expression_apply, "convert", IK_I32, &operand, 1, nullptr).release();
  ik_array* target = narrow.array.get();
  const ik_shape shape{1, {static_cast<std::uint64_t>(length)}};
  check(ik_expression_store(&source, &target, 1, &shape, nullptr));
  return std::move(narrow).release();
}
