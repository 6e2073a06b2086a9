// Whatever numbers are taken from ranges, the range of a result has the true one.
#include <gtest/gtest.h>

#include "checks/edges.hpp"
#include "ir/fold.hpp"
#include "proof/arithmetic.hpp"

namespace {

using namespace isokern::ir;
using isokern::proof::Range;

struct Sample {
  Range range;
  std::uint64_t member;
};

bool has(const Range& range, std::uint64_t bits) {
  return ((bits - range.first) & range.mask) <= range.span &&
         std::countr_zero(bits) >= static_cast<int>(range.zeros);
}

std::ostream& operator<<(std::ostream& out, const Sample& sample) {
  return out << sample.member << " of " << sample.range.first << " + " << sample.range.span;
}

class Ranges : public testing::Test {
 protected:
  Type any_type() { return static_cast<Type>(static_cast<std::size_t>(Type::i8) + numbers_.below(8)); }

  Sample sample(Type type) {
    const auto zeros = static_cast<unsigned>(numbers_.below(3) == 0 ? numbers_.below(5) : 0);
    const Range range =
        Range::arc(type, numbers_.bits(width_of(type)) << zeros, numbers_.bits(width_of(type)), zeros);
    const std::uint64_t inside = std::min(numbers_.bits(width_of(type)) << zeros, range.span);
    return {range, (range.first + (numbers_.below(2) == 0 ? inside : range.span - inside)) & range.mask};
  }

 private:
  checks::EdgeNumbers numbers_{1};
};

TEST_F(Ranges, HoldTheResultOfEveryOperation) {
  for (const Operation& operation : operations) {
    if (!is_arithmetic(operation.op) || !contains(operation.types, Type::i32)) continue;
    for (int round = 0; round < 20'000; ++round) {
      const Type type = any_type();
      const Sample a = sample(type), b = arity(operation.form) == 1 ? a : sample(type);
      const auto exact = fold(operation.op, type, type, std::array{a.member, b.member});
      ASSERT_TRUE(exact && has(isokern::proof::compute(operation.op, type, a.range, b.range), *exact))
          << operation.name << ' ' << name_of(type) << ' ' << a << ", " << b;
    }
  }
}

TEST_F(Ranges, HoldTheResultOfEveryConversion) {
  for (int round = 0; round < 50'000; ++round) {
    const Type from = any_type(), to = any_type();
    const Sample a = sample(from);
    const auto exact = fold(Op::convert, to, from, std::array{a.member});
    ASSERT_TRUE(exact && has(isokern::proof::convert(from, to, a.range), *exact))
        << name_of(from) << ' ' << a;
  }
}

TEST_F(Ranges, LoseNoMemberInAJoinMeetOrWidening) {
  for (int round = 0; round < 200'000; ++round) {
    const Type type = any_type();
    const Sample a = sample(type), b = sample(type);
    for (const Range& both : {join(a.range, b.range), widen(type, a.range, b.range)})
      ASSERT_TRUE(has(both, a.member) && has(both, b.member)) << name_of(type) << ' ' << a << ", " << b;
    const auto common = meet(a.range, b.range);
    ASSERT_TRUE(has(a.range, b.member) ? common && has(*common, b.member) : !a.range.contains(b.range))
        << name_of(type) << ' ' << a << ", " << b;
  }
}

}  // namespace
