// Borrowing and lending memory.
#include "interop/outsider.hpp"

namespace {

using Sharing = WithAnOutsider;

TEST_F(Sharing, ABorrowedArrayIsTheOwnersMemory) {
  const auto memory = allocate({1, 2, 3});
  {
    Ints y = ik::borrow(memory.get(), 3, queue);
    scale.launch(3, 2, y);  // in another queue than the owner's
    EXPECT_EQ(y.copy_counts().uploads + y.copy_counts().downloads, 0);
  }
  EXPECT_THAT(peek(memory.get(), 3), ElementsAre(2, 4, 6));
}

TEST_F(Sharing, NoCopyOfSharedMemoryGoesStale) {
  const auto memory = allocate({1, 2});
  Ints y = ik::borrow(memory.get(), 2, queue);
  EXPECT_THAT(y.to_vector(), ElementsAre(1, 2));
  poke(memory.get(), {3, 4});
  EXPECT_THAT(y.to_vector(), ElementsAre(3, 4));
  y.write()[0] = 5;
  EXPECT_THAT(peek(memory.get(), 2), ElementsAre(5, 4));
  poke(memory.get(), {6, 7});
  scale.launch_on(ik::Device("interp"), 2, 10, y);
  EXPECT_THAT(peek(memory.get(), 2), ElementsAre(60, 70));
  poke(memory.get(), {8, 9});
  queue.synchronize();
  EXPECT_THAT(y.clone().to_vector(), ElementsAre(8, 9));
}

TEST_F(Sharing, ALoanIsOrderedWithTheArraysOtherUses) {
  Ints y{1, 2, 3};
  scale.launch(3, 2, y);
  const auto before = y + 0;
  {
    Ints tail = y.slice(1, 3);
    const ik::Loan lent(tail, queue);
    EXPECT_THAT(peek(lent.data(), 2), ElementsAre(4, 6));
    poke(lent.data(), {7, 8});
  }
  scale.launch(3, 10, y);
  EXPECT_THAT(y.to_vector(), ElementsAre(20, 70, 80));
  EXPECT_THAT(Ints(before).to_vector(), ElementsAre(2, 4, 6));
  const ik::CopyCounts copies = y.copy_counts();
  y.read();
  EXPECT_EQ(y.copy_counts().downloads, copies.downloads) << "the array is its own again";
}

TEST_F(Sharing, ANewArrayIsLentAsZerosAndAnEmptyOneAsNull) {
  const Ints zeros(2), none;
  const ik::Loan lent(zeros, queue), nothing(none, queue);
  EXPECT_THAT(peek(lent.data(), 2), ElementsAre(0, 0));
  EXPECT_EQ(nothing.data(), nullptr);
  EXPECT_EQ(ik::sum(ik::borrow<int>(nullptr, 0, queue)), 0);
}

TEST_F(Sharing, OneMemoryUnderTwoNamesIsNeverTakenForTwo) {
  Ints y{1, 2};
  const ik::Loan lent(y, queue);
  const Ints again = ik::borrow(lent.data(), 2, queue);
  EXPECT_THAT([&] { add.launch(2, again, y); }, fails_with(IK_ERROR_ARGUMENT, "wrap the same memory"));
}

TEST_F(Sharing, MistakesAreNamed) {
  Ints y{1, 2};
  {
    const auto guard = y.read();
    EXPECT_THAT([&] { const ik::Loan refused(y, queue); },
                fails_with(IK_ERROR_ARRAY_IN_USE, "still holds a guard"));
  }
  EXPECT_THAT([&] { ik::borrow<int>(nullptr, 2, queue); },
              fails_with(IK_ERROR_ARGUMENT, "the memory is null"));
  if (device.backend() != "cuda") {
    EXPECT_THAT([&] { queue.stream(); }, fails_with(IK_ERROR_ARGUMENT, "has no CUDA streams"));
    return;
  }
  std::array<int, 2> on_the_host{};
  EXPECT_THAT([&] { ik::borrow(on_the_host.data(), 2, queue); },
              fails_with(IK_ERROR_ARGUMENT, "are not all in the memory of cuda:"));
  const ik::Loan lent(y, queue);
  const ik::Queue host(ik::Device("interp"));
  EXPECT_THAT([&] { const ik::Loan refused(y, host); },
              fails_with(IK_ERROR_ARRAY_IN_USE, "while it is shared on cuda:"));
}

TEST(SharingOnOpenCl, IsRefused) {
  if (ik::default_device().backend() != "opencl") GTEST_SKIP() << "this device can share";
  Ints y(1);
  EXPECT_THAT([&] { const ik::Loan refused(y, ik::Queue()); },
              fails_with(IK_ERROR_ARGUMENT, "no CUDA streams or pointers"));
}

}  // namespace
