#include "algorithms/algorithms.hpp"

namespace isokern::algorithms {
namespace {

// Leaves at each index the last place that names it. Places are stored in any order, and only where that lost
// a later one is the costly atomic operation needed.
template <class Place>
TypedArray find_winners(const Expression& indices, std::uint64_t length) {
  TypedArray winners =
      TypedArray::unspecified(Layout::of({static_cast<Type>(detail::type_of<Place>())}), length);
  for (const bool corrects : {false, true}) {
    Launch launch(corrects ? "scatter_settle" : "scatter_claim");
    Formula formula(indices);
    formula.bind(launch);
    const auto claims = launch.array(winners);
    launch.over_items(indices.size(), [&] {
      Ref<Place> claim = (*claims).template ref<Place>(formula(index())[0].as<std::int64_t>());
      const Value<Place> own = index();
      if (!corrects) return atomic_store(claim, own);
      when(atomic_load(claim) < own, [&] { atomic_max(claim, own); });
    });
  }
  return winners;
}

}  // namespace

void check_indices(const Expression& indices, std::uint64_t length) {
  const Type type = indices.layout.number_type("the indices");
  if (!is_integer(type)) refuse("the indices must be integers, not $", name_of(type));
  if (indices.size() == 0) return;
  // A negative index is a huge unsigned one.
  const std::int64_t worst =
      summarise(indices.converted(Type::u64), std::nullopt, IK_MAXIMUM).read_integers()[0];
  if (static_cast<std::uint64_t>(worst) < length) return;
  refuse("the index $ is outside the $ elements",
         is_signed(type) ? as_text(worst) : as_text(static_cast<std::uint64_t>(worst)), length);
}

void scatter(const ik_array& target, const Expression& indices, const Expression& values) {
  const TypedArray typed{target, values.layout};
  if (target.size % values.layout.size != 0)
    refuse("an array of $ bytes cannot hold elements of $", target.size, values.layout.size);
  Expression pairs = Expression::zipped({values.stretched(indices.shape), indices});
  check_indices(indices, typed.length());
  const TypedArray winners =
      (counter_type(indices.size()) == Type::u32 ? find_winners<std::uint32_t>
                                                 : find_winners<std::uint64_t>)(indices, typed.length());

  runtime::Snapshot::detach_all(target);
  make_room(pairs.fields);
  Launch launch("scatter");
  Formula formula(pairs);
  formula.bind(launch);
  const auto claims = launch.array(winners), out = launch.array(typed);
  launch.over_items(indices.size(), [&] {
    const Tuple pair = formula(index());
    const Index place = pair.back().as<std::int64_t>();
    when((*claims).number(place).as<std::int64_t>() == index(), [&] { (*out).store(place, pair); });
  });
}

}  // namespace isokern::algorithms
