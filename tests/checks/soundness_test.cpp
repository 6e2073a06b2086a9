// Random kernels record values that they compute. A launch that is told to fault on one of those must do so,
// which it would not if the proof had missed that value. Each --gtest_repeat takes new seeds.
#include <set>

#include "checks/checks.hpp"
#include "checks/edges.hpp"

namespace {

using namespace checks;
using ik::detail::emit;
using ik::detail::make;
using Word = std::uint64_t;

constexpr int most_probes = 12;
constexpr std::array types{IK_I32, IK_U32, IK_I64, IK_U64, IK_I8, IK_U8, IK_I16};

unsigned width_of(ik_type type) { return 8U << (type - IK_I8) / 2; }

struct Typed {
  ik_value value;
  ik_type type;
};

class Generator {
 public:
  Generator(Word seed, const View<Word>& records, const Value<int>& probe, const Value<Word>& target)
      : numbers_(seed),
        usual_(types[seed % types.size()]),
        records_(records),
        probe_(probe),
        target_(target) {}

  void write(const std::vector<Typed>& inputs) {
    for (const Typed& input : inputs) values_.push_back({as(input, usual_), usual_});
    for (ik_variable& variable : variables_) variable = make(ik_build_variable, any(usual_));
    statements(12, 3);
  }

 private:
  static ik_value as(Typed typed, ik_type type) { return ik::detail::convert(typed.value, typed.type, type); }

  template <class List>
  auto one_of(const List& list) {
    return list[numbers_.below(list.size())];
  }
  ik_type any_type() { return numbers_.below(4) == 0 ? one_of(types) : usual_; }
  ik_value constant(ik_type type) { return emit("constant", type, {}, {numbers_.bits(width_of(type))}); }
  ik_value any(ik_type type) { return numbers_.below(4) == 0 ? constant(type) : as(recent(), type); }
  Typed recent() {
    return values_.rbegin()[static_cast<int>(numbers_.below(1 + numbers_.below(values_.size())))];
  }

  ik_value condition() {
    const std::size_t kind = numbers_.below(8);
    const ik_type type = any_type();
    if (kind == 0)
      return emit("ne", IK_BOOL,
                  {make(ik_build_read, one_of(variables_)), emit("constant", usual_, {}, {0})});
    if (kind < 3) return emit(one_of(std::array{"and", "or", "xor"}), IK_BOOL, {condition(), condition()});
    const Typed a{any(type), type}, b{any(type), type};
    const ik_value test = emit(one_of(std::array{"lt", "lt", "le", "eq", "ne"}), IK_BOOL, {a.value, b.value});
    if (kind == 3) values_.push_back({emit("sub", type, {b.value, a.value}), type});
    if (kind == 4) values_.push_back({emit("sub", type, {a.value, b.value}), type});
    return test;
  }

  Typed expression() {
    const ik_type type = any_type();
    switch (numbers_.below(9)) {
      case 0: return {emit("select", type, {condition(), any(type), any(type)}), type};
      case 1: return {emit(one_of(std::array{"neg", "abs"}), type, {any(type)}), type};
      case 2: return {make(ik_build_read, one_of(variables_)), usual_};
      case 3: return {as({condition(), IK_BOOL}, type), type};
      case 4:
      case 5: return {emit(one_of(std::array{"add", "sub"}), type, {any(type), any(type)}), type};
      default:
        const std::array names{"mul", "div", "rem", "min", "max", "and", "or", "xor", "shl", "shr"};
        return {emit(one_of(names), type, {any(type), any(type)}), type};
    }
  }

  void probe() {
    if (probes_ == most_probes) return;
    const Typed probed = recent();
    const Value<Word> wide(ik::detail::Computed{as(probed, IK_U64)});
    const auto place = 2 * (ik::index() * most_probes + probes_);
    records_[place] = 1U;
    records_[place + 1] = wide;
    const ik_value target = as({target_.current(), IK_U64}, probed.type);
    const Value<bool> is_target(ik::detail::Computed{emit("eq", IK_BOOL, {probed.value, target})});
    ik::when(probe_ == probes_++ && is_target, [] { fault(IK_ERROR_INDEX, "found it"); });
  }

  void branch(int depth) {
    const ik_label label = make(ik_build_if, condition());
    statements(3, depth);
    const std::size_t ending = numbers_.below(8);
    if (ending == 0) ik_build_return(nullptr, 0);
    if (ending == 1 && !loops_.empty()) ik_build_break(one_of(loops_));
    if (ending == 2 && !loops_.empty()) ik_build_continue(one_of(loops_));
    ik_build_end(label);
    if (numbers_.below(2) == 0) return;
    const ik_label other = make(ik_build_else, label);
    statements(2, depth);
    ik_build_end(other);
  }

  void loop(int depth) {
    Value<int> rounds = 0;
    const ik_variable counter = make(ik_build_variable, any(usual_));
    const ik_value limit = any(usual_), step = any(usual_);
    loops_.push_back(make(ik_build_loop));
    const ik_value now = make(ik_build_read, counter);
    const ik_value ends =
        numbers_.below(2) == 0 ? emit("le", IK_BOOL, {limit, now}) : emit("lt", IK_BOOL, {now, limit});
    ik::when(++rounds > 6 || Value<bool>(ik::detail::Computed{ends}), [&] { ik_build_break(loops_.back()); });
    ik_build_write(counter, emit(one_of(std::array{"add", "add", "sub", "shr", "mul"}), usual_, {now, step}));
    values_.push_back({now, usual_});
    const std::size_t outer = values_.size() - 1;
    statements(4, depth);
    values_.resize(outer);
    ik_build_continue(loops_.back());
    ik_build_end(loops_.back());
    loops_.pop_back();
    values_.push_back({make(ik_build_read, counter), usual_});
  }

  void statements(int count, int depth) {
    const std::size_t outer = values_.size();
    for (int i = 0; i < count; ++i) {
      const std::size_t kind = numbers_.below(depth == 0 ? 6 : 9);
      if (kind < 3) values_.push_back(expression());
      if (kind == 3) ik_build_write(one_of(variables_), any(usual_));
      if (kind == 4) ik_build_write(one_of(variables_), as({condition(), IK_BOOL}, usual_));
      if (kind == 5) probe();
      if (kind == 6 || kind == 7) branch(depth - 1);
      if (kind == 8) loop(depth - 1);
    }
    probe();
    values_.resize(outer);
  }

  EdgeNumbers numbers_;
  ik_type usual_;
  const View<Word>& records_;
  const Value<int>& probe_;
  const Value<Word>& target_;
  std::vector<Typed> values_;
  std::array<ik_variable, 2> variables_{};
  std::vector<ik_label> loops_;
  int probes_ = 0;
};

TEST(Proofs, MissNoValueThatARandomKernelComputes) {
  static Word seed = 0;
  // The proof is the same on every device, and only one compiles in no time.
  const int kernels = ik::default_device().backend() == "interp" ? 150 : 3;
  int found = 0;
  for (int round = 0; round < kernels; ++round) {
    const ik::Kernel kernel = [](View<Word> records, Value<int> probe, Value<Word> target, Value<Word> a,
                                 Value<Word> b, View<const std::uint8_t> bytes) {
      Generator(++seed, records, probe, target)
          .write({{Value<std::uint8_t>(bytes[ik::index()]).current(), IK_U8},
                  {a.current(), IK_U64},
                  {b.current(), IK_U64},
                  {(ik::index() + a).current(), IK_U64},
                  {ik::index().current(), IK_I64}});
    };
    EdgeNumbers numbers(seed);
    const ik::Array<std::uint8_t> bytes{0, 255, 1, 128, 127, 7, 16, 3, 254};
    for (int launch = 0; launch < 4; ++launch) {
      const std::size_t items = 1 + numbers.below(bytes.size());
      const Word a = numbers.bits(width_of(types[seed % types.size()])), b = numbers.bits(64);
      ik::Array<Word> records(2 * items * most_probes);
      kernel.launch(items, records, -1, 0U, a, b, bytes);
      const std::vector<Word> recorded = records.to_vector();
      std::set<std::pair<int, Word>> seen;
      for (std::size_t i = 0; i < recorded.size(); i += 2) {
        if (recorded[i] != 0) seen.emplace(i / 2 % most_probes, recorded[i + 1]);
      }
      for (const auto& sighting : seen) {
        ASSERT_THAT([&] { kernel.launch(items, records, sighting.first, sighting.second, a, b, bytes); },
                    fails_with(IK_ERROR_INDEX, "found it"))
            << "seed " << seed << ", probe " << sighting.first << ", value " << sighting.second << ", a " << a
            << ", b " << b << ", " << items << " items\n"
            << kernel.module().text();
        ++found;
      }
    }
  }
  EXPECT_GT(found, kernels);
}

}  // namespace
