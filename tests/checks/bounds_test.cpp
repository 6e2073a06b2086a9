#include "checks/checking.hpp"
#include "isokern/c/memory.h"

namespace {

using namespace checks;
using Bounds = Checking;
using Ints = ik::Array<int>;
using testing::ElementsAre;

TEST_F(Bounds, NameTheKernelLineItemIndexAndLength) {
  const int line = __LINE__ + 1;
  const ik::Kernel fill([](View<const int> in, View<int> out) { out[ik::index()] = in[0]; },
                        {.name = "fill"});
  Ints whole(6);
  Ints out = whole.slice(0, 4);
  EXPECT_THAT([&] { fill.launch(5, Ints{7}, out); },
              fails_with(IK_ERROR_INDEX,
                         "bounds_test.cpp:" + std::to_string(line) +
                             ": kernel \"fill\" wrote element 4 of array argument 2, which has 4 elements "
                             "(work item 4 of 5, on " +
                             ik::default_device().name() + ")"));
  fill.launch(4, Ints{9}, out);
  EXPECT_THAT(whole.to_vector(), ElementsAre(9, 9, 9, 9, 0, 0));
  EXPECT_THAT([&] { fill.launch(4, Ints(0), out); },
              fails_with(IK_ERROR_INDEX, "read element 0 of array argument 1, which has 0"));
}

TEST_F(Bounds, HoldForIndicesFromMemoryAndForAtomics) {
  const ik::Kernel count = [](View<const std::int64_t> places, View<int> counts) {
    ik::atomic_add(counts[places[ik::index()]], 1);
  };
  for (const std::int64_t bad :
       {std::int64_t{-1}, std::int64_t{3}, std::int64_t{1} << 32, -(std::int64_t{1} << 40)}) {
    std::vector<std::int64_t> places(1000, 2);
    places[777] = bad;
    Ints counts(3);
    EXPECT_THAT([&] { count.launch(1000, ik::Array<std::int64_t>(places), counts); },
                fails_with(IK_ERROR_INDEX, "element " + std::to_string(bad) +
                                               " of array argument 2, which has 3 elements (work item 777 "));
  }
}

TEST_F(Bounds, HoldForSharedArrays) {
  const ik::Kernel kernel = [](Value<int> shift, Value<int> dynamic_shift, View<int> out) {
    auto tile = ik::shared<int, 32>();
    auto extra = ik::dynamic_shared<int>();
    tile[ik::local_index() + shift] = 1;
    extra[ik::local_index() + dynamic_shift] = 2;
    ik::barrier();
    out[ik::index()] = tile[31 - ik::local_index()] + extra[31 - ik::local_index()];
  };
  Ints out(64);
  const ik::Grid grid = ik::groups(2, 32).with_shared_bytes(128);
  EXPECT_THAT([&] { kernel.launch(grid, 1, 0, out); },
              fails_with(IK_ERROR_INDEX, "wrote element 32 of a shared array, which has 32"));
  EXPECT_THAT([&] { kernel.launch(grid, 0, -1, out); },
              fails_with(IK_ERROR_INDEX, "element -1 of the dynamic shared memory, which has 32"));
  kernel.launch(grid, 0, 0, out);
  EXPECT_THAT(out.to_vector(), testing::Each(3));
}

TEST_F(Bounds, FollowPointersThatTradePlacesInALoop) {
  const ik::Kernel<void(Value<std::int64_t>, View<int>, View<int>)> kernel(
      ik::Module::parse(R"(isokern module 1
    kernel "swap" exact rank 1
      parameter %rounds:i64
      parameter %a:ptr.global i32 4 4
      parameter %a_size:i64
      parameter %b:ptr.global i32 4 4
      parameter %b_size:i64
      %zero:i64 = constant 0
      %one:i64 = constant 1
      %mark:i32 = constant 5
      loop ^again %a %b %zero -> %p:ptr.global %q:ptr.global %round:i64
        %done:bool = eq %round %rounds
        if ^test %done
          return
        else
          break ^test
        end
        store %p %mark 4
        %moved:ptr.global = offset %p %one 4
        %next:i64 = add %round %one
        continue ^again %q %moved %next
      end
      return
    end
    end module)"),
      "swap");
  Ints a(9), b(2);
  kernel.launch(1, 5, a, b);
  EXPECT_THAT(b.to_vector(), ElementsAre(5, 5));
  EXPECT_THAT([&] { kernel.launch(1, 6, a, b); },
              fails_with(IK_ERROR_INDEX, "wrote element 2 of an array, which has 2"));
}

TEST_F(Bounds, AreThoseOfTheAllocationForAnAddress) {
  const ik::Module module = ik::Module::parse(R"(isokern module 1
    kernel "clear" exact rank 1
      parameter %p:ptr.global void 1 1
      %i:i64 = index 0
      %at:ptr.global = offset %p %i 4
      %zero:i32 = constant 0
      store %at %zero 4
      return
    end
    end module)");
  ik_kernel* kernel = nullptr;
  void* memory = nullptr;
  ASSERT_EQ(ik_kernel_create(module.handle(), "clear", &kernel), IK_OK);
  ASSERT_EQ(ik_memory_allocate(ik::default_device().handle(), IK_MEMORY_DEVICE, 40, &memory), IK_OK);
  const auto clear = [&](const void* address, std::uint64_t items) {
    const ik_grid grid{1, {items}, {}, 0, nullptr};
    const ik_argument argument{nullptr, address, IK_ARGUMENT_IS_ADDRESS};
    ik::detail::check(ik_launch(kernel, nullptr, &grid, &argument, 1, nullptr));
  };
  clear(static_cast<char*>(memory) + 8, 8);
  EXPECT_THAT([&] { clear(static_cast<char*>(memory) + 8, 9); },
              fails_with(IK_ERROR_INDEX, "element 10 of array argument 1, which has 10"));
  EXPECT_THAT([&] { clear(nullptr, 1); },
              fails_with(IK_ERROR_INDEX, "element 0 of array argument 1, which has 0"));
  EXPECT_EQ(ik_memory_release(memory), IK_OK);
  ik_kernel_release(kernel);
}

TEST_F(Bounds, IgnoreWhatIsGuardedOrNeverRead) {
  const ik::Kernel kernel = [](View<const int> in, View<int> out) {
    static_cast<void>(in[1000]);
    ik::when(ik::index() < in.size(), [&] { out[ik::index()] = in[ik::index()]; });
  };
  Ints out(3);
  kernel.launch(5000, Ints{1, 2, 3}, out);
  EXPECT_THAT(out.to_vector(), ElementsAre(1, 2, 3));
}

TEST_F(Bounds, TakeOnlyZeroOrOne) {
  EXPECT_THAT([] { ik::configure("ISOKERN_CHECK", "yes"); },
              fails_with(IK_ERROR_ARGUMENT, "must be 0 or 1, and is \"yes\""));
}

}  // namespace
