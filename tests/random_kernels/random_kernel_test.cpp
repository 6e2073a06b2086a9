// RANDOM_KERNELS="FIRST LAST" chooses the seeds.
#include <iostream>
#include <sstream>

#include "random_kernels/run.hpp"
#include "random_kernels/shrink.hpp"
#include "support/each.hpp"

namespace random_kernels {
namespace {

TEST(RandomKernels, AgreeWithDirectEvaluation) {
  std::uint64_t first = 1, last = 40;
  if (const char* chosen = std::getenv("RANDOM_KERNELS")) {
    ASSERT_TRUE(std::istringstream(chosen) >> first >> last);
  }
  for (std::uint64_t seed = first; seed <= last; ++seed) {
    // A crash would leave no other trace of the seed.
    std::cout << seed << (seed % 20 == 0 ? '\n' : ' ') << std::flush;
    const Program program = generate(seed, wide_launch());
    const std::optional<Expected> expected = evaluate(program);
    ASSERT_TRUE(expected) << "seed " << seed << " has no defined result";
    Outcome outcome = run(program, *expected);
    if (outcome.fault.empty()) continue;

    std::cout << "\nseed " << seed << ": " << outcome.fault << '\n' << std::flush;
    const Program smallest = shrink(program, [&](const Program& smaller) {
      const std::optional<Expected> wanted = evaluate(smaller);
      const Outcome found = wanted ? run(smaller, *wanted) : Outcome();
      if (found.fault.empty() || found.status != outcome.status) return false;
      outcome = found;
      return true;
    });
    FAIL() << "seed " << seed << " shrinks to this, where " << outcome.fault << '\n' << describe(smallest);
  }
}

// ptxas got 440's shared atomics wrong, and NVIDIA's OpenCL the 16-bit arithmetic of 2115 and 20591. PoCL
// took one item's branches for the group's in the next three. 55743 has a lock, and so is scalar code on
// `cpu`. For 118000, LLVM divides 128 bits.
TEST(RandomKernels, ThatOnceFailedNowPass) {
  for (const std::uint64_t seed : {440, 2115, 20591, 40077, 49137, 52255, 55743, 118000}) {
    const Program program = generate(seed, wide_launch());
    const std::optional<Expected> expected = evaluate(program);
    ASSERT_TRUE(expected);
    EXPECT_EQ(run(program, *expected).fault, "") << "seed " << seed;
  }
}

std::size_t replace_operation(std::vector<Statement>& list, std::string_view from, std::string_view to) {
  std::size_t nodes = 0;
  const auto replace = [&](const auto& self, Expression& e) -> void {
    ++nodes;
    if (e.op == from) e.op = to;
    for (Expression& operand : e.operands) self(self, operand);
  };
  for (Statement& s : list) {
    replace(replace, s.value);
    nodes += replace_operation(s.body, from, to) + replace_operation(s.otherwise, from, to);
  }
  return nodes;
}

TEST(RandomKernels, FindAWrongOperationAndShrinkToIt) {
  const ik::DeviceScope scope(ik::Device("interp"));
  const auto fails = [](Program program) {
    const std::optional<Expected> expected = evaluate(program);
    replace_operation(program.body, "mul_high", "mul");
    const Outcome outcome = expected ? run(program, *expected) : Outcome();
    return outcome.status == IK_OK && !outcome.fault.empty();
  };
  std::uint64_t seed = 1;
  while (!fails(generate(seed, 100))) ASSERT_LT(++seed, 100U);
  Program program = generate(seed, 100), smallest = shrink(program, fails);
  EXPECT_TRUE(fails(smallest));
  EXPECT_GT(replace_operation(program.body, "", ""), 60U);
  EXPECT_LE(replace_operation(smallest.body, "", ""), 20U) << describe(smallest);
}

}  // namespace
}  // namespace random_kernels
