#include "runtime/failure_walk.hpp"
#include "runtime/heap_counter.hpp"

namespace {

TEST(Allocations, EachMayFailInTurn) {
  if (!can_fail_allocations) GTEST_SKIP() << "this build cannot replace the library's operator new";
  if (ik::default_device().name() != "interp") GTEST_SKIP() << "a driver or libLLVM would not survive it";
  const FailurePlan plan{[](std::uint64_t calls) { fail_allocation(calls); },
                         [] { return fail_allocation(0); }};
  for (const bool uses_queues : {false, true}) {
    walk_once(plan, 0, uses_queues);
    EXPECT_GT(walk(plan, uses_queues), 100U);
  }
}

}  // namespace
