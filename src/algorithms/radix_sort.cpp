#include "algorithms/radix_pass.hpp"

namespace isokern::algorithms {

RadixArguments::RadixArguments(Launch& launch, const RadixPass& pass, const TypedArray& counts)
    : key_type_(pass.key_type),
      descending_(launch.fix(pass.descending)),
      shift_(launch.number(Type::u32, pass.shift)),
      length_(launch.index(pass.length())),
      parts_(launch.index(counts.length() / digit_count)),
      counts_(launch.array(counts)) {
  launch.fix(name_of(key_type_));
  for (std::size_t i = 0; i < pass.from.size(); ++i) {
    const Layout layout =
        i == 0 ? Layout::of({ir::unsigned_of_size(size_of(key_type_))}) : pass.from[i].layout;
    from_.push_back(launch.array({pass.from[i].array, layout}));
    to_.push_back(launch.array({pass.to[i].array, layout}));
  }
}

// Makes an unsigned integer that sorts as the key should: both zeros alike, and every NaN last.
Value<int> RadixArguments::digit_of(const AnyValue& key) const {
  const auto with = [&](const char* operation, const AnyValue& a, std::uint64_t bits) {
    return compute(operation, {a, AnyValue::constant(key.type, bits)});
  };
  const std::uint64_t ones = all_ones(key.type), sign = ones / 2 + 1;
  const AnyValue magnitude = with("and", key, sign - 1);
  AnyValue rank = is_signed(key_type_) ? with("xor", key, sign) : key;
  if (is_float(key_type_))
    rank =
        with("xor", choose(with("lt", key, sign).as<bool>(), magnitude, compute("neg", {magnitude})), sign);
  if (descending_) rank = with("xor", rank, ones);
  if (is_float(key_type_)) {
    const std::uint64_t infinity = key_type_ == Type::f32 ? ir::to_bits(HUGE_VALF) : ir::to_bits(HUGE_VAL);
    rank = choose(with("le", magnitude, infinity).as<bool>(), rank, AnyValue::constant(key.type, ones));
  }
  return compute("shr", {rank, shift_.any().converted(key.type)}).as<std::uint8_t>();
}

void RadixArguments::set_count(const Index& digit, const Index& part, const AnyValue& count) const {
  (*counts_).store(digit * *parts_ + part, {count});
}

AnyValue RadixArguments::start(const Index& digit, const Index& part) const {
  const Index place = digit * *parts_ + part;
  return choose(place == 0, AnyValue::constant(counter(), 0), (*counts_).number(max(place - 1, 0)));
}

void RadixArguments::move(const AnyValue& key, const Index& from, const Index& to) const {
  (*to_[0]).store(to, {key});
  for (std::size_t i = 1; i < to_.size(); ++i) (*to_[i]).store(to, (*from_[i])[from]);
}

void count_then_move(const RadixPass& pass, std::uint64_t parts,
                     const std::function<void(Launch&, const RadixArguments&, bool moves)>& run) {
  const Type counter = counter_type(pass.length());
  const TypedArray counts = TypedArray::unspecified(Layout::of({counter}), digit_count * parts);
  for (const bool moves : {false, true}) {
    if (moves)
      inclusive_scan(Expression::borrowing(counts), Operator::of_each_field("add", {counter}), counts);
    Launch launch(moves ? "sort_move" : "sort_count");
    run(launch, RadixArguments(launch, pass, counts), moves);
  }
}

Columns radix_sort(const std::vector<Expression>& inputs, bool descending) {
  const Type type = inputs[0].layout.number_type("without a comparison, the keys");
  const auto run = Hardware::current().native_warps ? pass_in_tiles : pass_in_chunks;
  return run_passes(inputs, inputs[0].size() < 2 ? 0 : size_of(type),
                    [&](unsigned number, const Columns& from, const Columns& to) {
                      run({type, descending, number * digit_bits, from, to});
                    });
}

}  // namespace isokern::algorithms
