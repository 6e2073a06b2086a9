// What a launch costs and shows when its checks are proven.
#include <thread>

#include "checks/checks.hpp"
#include "runtime/heap_counter.hpp"

namespace {

using namespace checks;
using Ints = ik::Array<int>;

struct Window {
  float scale;
  int first, length;
};

std::uint64_t builds() { return ik_count(IK_COUNT_COMPILATIONS) + ik_count(IK_COUNT_CACHE_HITS); }

void copy_from(View<const int> in, Value<int> first, View<int> out) {
  at(out, item()) = at(in, first + item());
}

TEST(Variants, FollowTheArguments) {
  const ik::Kernel kernel = copy_from;
  const Ints in(counting(10));
  Ints out(4);
  for (int round = 0; round < 2; ++round) {
    kernel.launch(4, in, 6, out);
    EXPECT_THAT(out.to_vector(), testing::ElementsAre(6, 7, 8, 9));
    EXPECT_THAT([&] { kernel.launch(4, in, 7, out); }, fails_with(IK_ERROR_INDEX, "element 10 of 10"));
    EXPECT_THAT([&] { kernel.launch(4, in, -1, out); }, fails_with(IK_ERROR_INDEX, "element -1 of 10"));
    EXPECT_THAT([&] { kernel.launch(5, in, 0, out); }, fails_with(IK_ERROR_INDEX, "element 4 of 4"));
    EXPECT_THAT([&] { kernel.launch(4, in.slice(0, 9), 6, out); },
                fails_with(IK_ERROR_INDEX, "element 9 of 9"));
    kernel.launch(0, in, -1, out);
  }
}

TEST(Variants, FollowTheMembersOfAStruct) {
  const ik::Module module = ik::Module::parse(R"(isokern module 1
    message 0 "ran past %d"
    kernel "k" exact rank 1
      parameter %window:ptr.parameter void 12 4
      %one:i64 = constant 1
      %at_first:ptr.parameter = offset %window %one 4
      %at_length:ptr.parameter = offset %at_first %one 4
      %first:i32 = load %at_first 4
      %length:i32 = load %at_length 4
      %past:bool = le %length %first
      if ^check %past
        fault %length 0 10
        break ^check
      else
        break ^check
      end
      return
    end
    end module)");
  ik_kernel* made = nullptr;
  ASSERT_EQ(ik_kernel_create(module.handle(), "k", &made), IK_OK);
  const std::unique_ptr<ik_kernel, void (*)(ik_kernel*)> kernel(made, ik_kernel_release);
  const auto launch = [&](const Window* window, std::size_t size = sizeof(Window)) {
    const ik_argument argument{nullptr, window, size};
    const ik_grid grid{1, {1}, {}, 0, nullptr};
    return ik_launch(kernel.get(), nullptr, &grid, &argument, 1, nullptr);
  };
  const Window inside{1, 4, 5}, outside{1, 5, 5};
  const std::uint64_t downloads = ik_count(IK_COUNT_DOWNLOADS);
  EXPECT_EQ(launch(&inside), IK_OK);
  EXPECT_EQ(ik_count(IK_COUNT_DOWNLOADS), downloads);
  EXPECT_EQ(launch(&outside), IK_ERROR_INDEX);
  EXPECT_EQ(launch(&inside, 4), IK_ERROR_ARGUMENT);
  EXPECT_EQ(launch(nullptr), IK_ERROR_ARGUMENT);
}

TEST(Variants, AreFewAndFetchNothingOnceAllIsProven) {
  const ik::Kernel kernel = [](Value<int> failing) {
    for (int bit = 0; bit < 10; ++bit) {
      ik::when((failing >> bit & 1) != 0 && item() * item() == 2,
               [] { fault(IK_ERROR_INDEX, "found the root"); });
    }
  };
  const std::uint64_t before = builds();
  for (int failing = 1; failing < 1000; ++failing) kernel.launch(3, failing);
  const std::uint64_t downloads = ik_count(IK_COUNT_DOWNLOADS);
  kernel.launch(3, 0);
  EXPECT_EQ(ik_count(IK_COUNT_DOWNLOADS), downloads);
  EXPECT_LE(builds() - before, 6);
}

TEST(Variants, AllUseTheArraysThatTheKernelDeclares) {
  const ik::Kernel kernel = [](View<const std::uint8_t> bytes, Value<int> length) {
    checked(bytes[0], length);
  };
  ik::Array<std::uint8_t> bytes(1);
  kernel.launch(1, bytes, 256);
  EXPECT_EQ(ik_kernel_parameter(kernel.handle(), 0)->reads, 1);
  const auto guard = bytes.write();
  EXPECT_THAT([&] { kernel.launch(1, bytes, 256); },
              fails_with(IK_ERROR_ARRAY_IN_USE, "it reads array argument 1"));
}

TEST(Variants, StillPrintAndKeepTheirVariables) {
  const ik::Kernel kernel = [](Value<int> n) {
    const View<int> total = ik::module_variable<int>("total");
    total[0] += 12 / divisor(n);
    ik::printf("%d;", total[0]);
  };
  std::string text;
  ik_set_print_sink(ik::detail::append_to_string, &text);
  kernel.launch(1, 3);
  EXPECT_THAT([&] { kernel.launch(1, 0); }, fails_with(IK_ERROR_DIVISION, "by zero"));
  kernel.launch(1, 4);
  ik_set_print_sink(nullptr, nullptr);
  EXPECT_EQ(text, "4;7;");
}

TEST(Variants, AreChosenWithoutAllocating) {
#ifdef _WIN32
  GTEST_SKIP() << "a program cannot count a DLL's allocations";
#endif
  if (ik::default_device().memory_bytes() != 0) GTEST_SKIP() << "a driver may allocate";
  const ik::Kernel proven = copy_from;
  const ik::Kernel gather = [](View<const int> in, View<int> out) { out[0] = at(in, in[0]); };
  const Ints in(100);
  Ints out(4);
  const auto allocations_of_launches = [&] {
    const std::uint64_t before = heap_allocations();
    for (int first = 0; first < 90; ++first) proven.launch(4, in, first, out);
    gather.launch(1, in, out);
    return heap_allocations() - before;
  };
  EXPECT_GT(allocations_of_launches(), 0);
  EXPECT_EQ(allocations_of_launches(), 0);
}

TEST(Threads, EachGetTheVariantForTheirOwnArguments) {
  const ik::Kernel kernel = copy_from;
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      const Ints in(30);
      Ints out(4);
      for (int round = 0; round < 300; ++round) {
        const int first = round * 7 % 50;
        if (first <= 26) {
          kernel.launch(4, in, first, out);
        } else {
          EXPECT_THAT([&] { kernel.launch(4, in, first, out); }, fails_with(IK_ERROR_INDEX, "of 30"));
        }
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
