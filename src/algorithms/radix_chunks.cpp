#include <algorithm>

#include "algorithms/radix_pass.hpp"

namespace isokern::algorithms {

void pass_in_chunks(const RadixPass& pass) {
  const bool is_scalar = Hardware::current().is_cpu_compiler;
  // At least enough that the counts are a small part of the memory.
  const std::uint64_t least =
      16384 / size_of(pass.key_type) * (counter_type(pass.length()) == Type::u32 ? 1 : 2);
  const std::uint64_t chunk_size =
      is_scalar ? std::clamp<std::uint64_t>(pass.length() / 256, least, 1 << 18) : least;
  const std::uint64_t chunks = divide_up(pass.length(), chunk_size);

  count_then_move(pass, chunks, [&](Launch& launch, const RadixArguments& arguments, bool moves) {
    launch.fix(is_scalar ? "scalar chunks" : "chunks");
    const auto size = launch.index(chunk_size);
    const auto body = [&] {
      const Type type = arguments.counter();
      const ik_type space = is_scalar ? IK_PTR_SHARED : IK_PTR_PRIVATE;
      const ik_value memory = detail::emit(is_scalar ? "shared" : "local", space, {},
                                           {digit_count * size_of(type), size_of(type)});
      const TupleView counters({memory, space}, Layout::of({type}));
      const Index chunk = is_scalar ? group_index() : index(), first = chunk * *size;
      repeat(digit_count, false, [&](const Index& digit) {
        counters.store(digit, {moves ? arguments.start(digit, chunk) : AnyValue::constant(type, 0)});
      });
      for (const Index place : range(first, min(first + *size, arguments.length()))) {
        const AnyValue key = arguments.key(place);
        const Index digit = arguments.digit_of(key);
        const AnyValue so_far = counters.number(digit);
        counters.store(digit, {compute("add", {so_far, AnyValue::constant(type, 1)})});
        if (moves) arguments.move(key, place, so_far.as<std::int64_t>());
      }
      if (!moves)
        repeat(digit_count, false,
               [&](const Index& digit) { arguments.set_count(digit, chunk, counters.number(digit)); });
    };
    if (is_scalar) return launch.over_groups(chunks, 1, body);
    launch.over_items(chunks, body);
  });
}

}  // namespace isokern::algorithms
