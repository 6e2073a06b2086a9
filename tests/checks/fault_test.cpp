#include "checks/checks.hpp"
#include "isokern/c/flow.h"

namespace {

using namespace checks;
using Ints = ik::Array<int>;
using testing::ElementsAre;

TEST(Faults, GiveTheirStatusAndWholeMessageAfterARoundTripAsText) {
  const ik::Kernel traced(
      [](View<int> out) {
        ik::when(ik::index() >= out.size(), [&] {
          const Value<std::int64_t> index = ik::index(), length = out.size();
          const std::array<ik_print_argument, 3> list{
              {{IK_I64, index.current(), nullptr}, {IK_VOID, 0, "out"}, {IK_I64, length.current(), nullptr}}};
          ik::detail::at({"Blur.cs", 41, 0});
          ik_build_fault(IK_ERROR_INDEX, "used element %d of \"%s\", which has %d elements", list.data(), 3);
        });
        out[ik::index()] = 1;
      },
      {.name = "blur"});
  const ik::Kernel<void(View<int>)> kernel(ik::Module::parse(traced.module().text()), "blur");
  Ints out(4);
  const std::string expected =
      "Blur.cs:41: kernel \"blur\" used element 4 of \"out\", which has 4 elements (work item 4 of 5, on " +
      ik::default_device().name() + ")";
  EXPECT_THAT([&] { kernel.launch(5, out); }, fails_with(IK_ERROR_INDEX, expected));
  EXPECT_EQ(ik_last_error(), expected);
  kernel.launch(4, out);
  EXPECT_THAT(out.to_vector(), testing::Each(1));
}

TEST(Faults, GiveTheNumbersOfTheLowestItem) {
  const ik::Kernel kernel = [](View<const int> in) {
    const Value<int> x = in[ik::index()];
    ik::when(x >= 700, [&] {
      fault(IK_ERROR_OVERFLOW, "saw %d %d %x %g %g", ik::cast<std::int8_t>(x),
            x * std::int64_t{-5'000'000'000}, x, x * 0.5F, x * 0.25);
    });
  };
  EXPECT_THAT([&] { kernel.launch(5000, Ints(counting(5000))); },
              fails_with(IK_ERROR_OVERFLOW, "saw -68 -3500000000000 2bc 350 175 (work item 700 of 5000"));
}

TEST(Faults, NameTheLowerOfTwoKinds) {
  const ik::Kernel kernel = [](View<const int> in, View<int> out) {
    at(out, item()) = 100 / divisor(in[ik::index()]);
  };
  Ints out(1500);
  std::vector<int> in(2000, 1);
  EXPECT_THAT([&] { kernel.launch(2000, Ints(in), out); },
              fails_with(IK_ERROR_INDEX, "element 1500 of 1500"));
  in[3] = 0;
  EXPECT_THAT([&] { kernel.launch(2000, Ints(in), out); },
              fails_with(IK_ERROR_DIVISION, "divided by zero (work item 3 of"));
}

TEST(Faults, WorkWithinBasicBlocks) {
  const ik::Kernel kernel = [](View<const int> in, View<int> out) {
    const ik_basic_block round = ik::detail::make(ik_build_basic_block),
                         done = ik::detail::make(ik_build_basic_block);
    Value<int> place = item();
    ik_build_goto(round);
    ik_build_enter(round);
    place = at(in, place);
    ik_build_branch((place > 0).current(), round, done);
    ik_build_enter(done);
    out[ik::index()] = place;
    ik_build_return(nullptr, 0);
  };
  Ints out(3);
  kernel.launch(3, Ints{1, 2, -4}, out);
  EXPECT_THAT(out.to_vector(), testing::Each(-4));
  EXPECT_THAT(([&] { kernel.launch(3, Ints{1, 2, 9}, out); }), fails_with(IK_ERROR_INDEX, "element 9 of 3"));
}

TEST(Faults, LeaveNoOneWaitingAtABarrier) {
  const ik::Kernel kernel = [](View<const int> places, View<int> out) {
    const auto tile = ik::shared<int, 64>();
    for (auto round : ik::range(3)) {
      at(tile, places[ik::index()] % 64 + round * (places[ik::index()] / 1000)) = item();
      ik::barrier();
      out[ik::index()] = tile[63 - ik::local_index()];
      ik::barrier();
    }
  };
  std::vector<int> places = counting(192);
  Ints out(192);
  places[70] = 64'000 + 6;
  EXPECT_THAT([&] { kernel.launch(ik::groups(3, 64), Ints(places), out); },
              fails_with(IK_ERROR_INDEX, "element 70 of 64 (work item 70 of 192"));
  kernel.launch(ik::groups(3, 64), Ints(counting(192)), out);
  EXPECT_EQ(out.to_vector()[64], 127);
}

TEST(Faults, RefuseABadStatusOrPattern) {
  EXPECT_THAT([] { const ik::Kernel kernel = [] { fault(IK_ERROR_FILE, "no"); }; },
              fails_with(IK_ERROR_KERNEL, "has a fault with the status 8"));
  EXPECT_THAT([] { const ik::Kernel kernel = [] { fault(IK_ERROR_INDEX, "%d"); }; },
              fails_with(IK_ERROR_KERNEL, "0 arguments with a format that takes 1"));
}

Value<int> checked_sum(const Value<int>& a, const Value<int>& b) {
  ik::when(ik::cast<std::int64_t>(a) + b != a + b, [&] { fault(IK_ERROR_OVERFLOW, "added %d to %d", b, a); });
  return a + b;
}

TEST(FaultsInAlgorithms, OfAMap) {
  const auto inverse = [](Value<int> x) { return 6 / divisor(x); };
  EXPECT_THAT(ik::map(inverse, Ints{1, 2}).to_vector(), ElementsAre(6, 3));
  const auto divides_by_zero = fails_with(IK_ERROR_DIVISION, "divided by zero");
  const Ints x(counting(9000));
  EXPECT_THAT([&] { ik::map(inverse, x - 77).to_vector(); }, divides_by_zero);
  EXPECT_THAT([&] { ik::reduce(ik::map(inverse, x - 77), 0, checked_sum); }, divides_by_zero);
  EXPECT_THAT([&] { ik::inclusive_scan(ik::map(inverse, x - 77), checked_sum); }, divides_by_zero);
}

TEST(FaultsInAlgorithms, OfAnOperatorComeOnlyFromRealElements) {
  for (const std::size_t length : {1, 300, 9001}) {
    std::vector<int> x(length);
    x.back() = 2'000'000'000;
    EXPECT_EQ(ik::reduce(Ints(x), 1, checked_sum), 2'000'000'001);
    EXPECT_EQ(ik::inclusive_scan(Ints(x), checked_sum).to_vector(), x);
    x.insert(x.begin(), 1'000'000'000);
    EXPECT_THAT([&] { ik::reduce(Ints(x), 0, checked_sum); }, fails_with(IK_ERROR_OVERFLOW, "000000000 to "));
    EXPECT_THAT([&] { ik::inclusive_scan(Ints(x), checked_sum); },
                fails_with(IK_ERROR_OVERFLOW, "added 2000000000 to 1000000000"));
  }
}

TEST(FaultsInAlgorithms, OfAComparison) {
  const auto by_inverse = [](Value<int> a, Value<int> b) { return 60 / divisor(a) < 60 / divisor(b); };
  EXPECT_THAT(ik::sort(Ints{2, 3, 1}, by_inverse).to_vector(), ElementsAre(3, 2, 1));
  EXPECT_THAT(([&] { ik::sort(Ints{2, 0, 1}, by_inverse); }),
              fails_with(IK_ERROR_DIVISION, "divided by zero"));
}

}  // namespace
