// An item stores the draws of one block of the stream.
#include "algorithms/fill_random.hpp"

#include <algorithm>

#include "algorithms/launch.hpp"
#include "isokern/random.hpp"

namespace isokern::algorithms {
namespace {

using U64 = Value<std::uint64_t>;

// Signed and unsigned are drawn alike: only the distance between the bounds matters.
template <class U, class Generator>
AnyValue draw_integer(Generator& random, ik_distribution_kind kind, const Tuple& bounds) {
  const Value<U> low = bounds[0].as<U>();
  if (kind == IK_RANDOM_INTEGER) return low + random.integer(U{0}, bounds[1].as<U>() - low);
  return sizeof(U) == 4 ? AnyValue(random.bits32()) : AnyValue(random.bits64());
}

// T is the real type that is as wide as the parameters.
template <class T>
Tuple draw_block(Random<Value<T>> random, ik_distribution_kind kind, const Tuple& parameters,
                 unsigned count) {
  const auto draw = [&]() -> AnyValue {
    if (kind <= IK_RANDOM_INTEGER) return draw_integer<detail::BitsOf<T>>(random, kind, parameters);
    const Value<T> a = parameters[0].as<T>(), b = parameters[1].as<T>();
    switch (kind) {
      case IK_RANDOM_UNIFORM: return random.uniform(a, b);
      case IK_RANDOM_NORMAL: return random.normal(a, b);
      case IK_RANDOM_EXPONENTIAL: return random.exponential(a);
      case IK_RANDOM_GAMMA: return random.gamma(a, b);
      default: return random.poisson(a);
    }
  };
  Tuple draws;
  for (unsigned k = 0; k < count; ++k) draws.push_back(draw());
  return draws;
}

}  // namespace

void fill_random(const ik_array& array, const ik_distribution& distribution,
                 const RandomParameters& parameters, const ik_draws& draws) {
  const ik_distribution_kind kind = distribution.kind;
  const auto type = static_cast<Type>(distribution.type);
  const Layout layout = Layout::of({kind == IK_RANDOM_POISSON ? Type::i64 : type});
  const unsigned per_block = kind == IK_RANDOM_GAMMA || kind == IK_RANDOM_POISSON ? 1 : 16 / layout.size;
  const std::uint64_t length = array.size / layout.size;
  if (array.size % layout.size != 0)
    refuse("an array of $ bytes cannot hold elements of $", array.size, layout.size);
  if (length != 0 && length - 1 > UINT64_MAX - draws.first)
    refuse("$ draws from number $ on would pass the last, 2^64 - 1", length, draws.first);

  const auto fill_between = [&](std::uint64_t begin, std::uint64_t end, bool is_partial) {
    if (begin == end) return;
    Launch launch("fill_random");
    launch.fix(static_cast<int>(kind));
    launch.fix(is_partial);
    const std::uint64_t first = draws.first + begin;
    const auto out = launch.array(
        {{array.storage, array.offset + begin * layout.size, (end - begin) * layout.size}, layout});
    const auto seed = launch.number(Type::u64, draws.seed), stream = launch.number(Type::u64, draws.stream);
    const auto first_block = launch.number(Type::u64, first / per_block);
    const auto a = launch.number(type, parameters[0]), b = launch.number(type, parameters[1]);
    const auto skipped = launch.index(first % per_block), count = launch.index(end - begin);
    launch.over_items(is_partial ? 1 : (end - begin) / per_block, [&] {
      const U64 key = seed.any().as<std::uint64_t>(), which = stream.any().as<std::uint64_t>();
      const U64 block = first_block.any().as<std::uint64_t>() + index();
      const Tuple drawn =
          size_of(type) == 4
              ? draw_block(Random<Value<float>>(key, which, block), kind, {a.any(), b.any()}, per_block)
              : draw_block(Random<Value<double>>(key, which, block), kind, {a.any(), b.any()}, per_block);
      for (unsigned k = 0; k < per_block; ++k) {
        const Index place = is_partial ? k - *skipped : index() * per_block + k;
        when(is_partial ? place >= 0 && place < *count : Condition(true),
             [&] { (*out).store(place, {drawn[k]}); });
      }
    });
  };
  // Only the ends of the array can hold part of a block. The rest needs no tests, so its stores can be
  // merged.
  const std::uint64_t head = std::min(length, (0 - draws.first) % per_block),
                      tail = length - (length - head) % per_block;
  fill_between(head, tail, false);
  fill_between(0, head, true);
  fill_between(tail, length, true);
}

}  // namespace isokern::algorithms
