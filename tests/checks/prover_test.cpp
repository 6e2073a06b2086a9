// Each kernel is proven safe for the lengths that it needs, and is not for one element less.
#include <climits>

#include "ir/module_handle.hpp"
#include "passes/pipeline.hpp"
// After the passes, whose Module would clash with that of the C++ API.
#include "checks/checks.hpp"
#include "proof/prover.hpp"

namespace {

using namespace checks;
using Int = Value<int>;
using isokern::proof::Input;
using isokern::proof::Prover;

struct Sizes {
  int length, n;
};

Prover prover_of(const ik::Module& module) {
  return Prover(isokern::passes::prepare(module.handle()->module, "kernel").kernel);
}

// The body takes a length and one more number.
bool is_proven(const std::function<void(Int, Int)>& body, const ik::Grid& grid, Sizes sizes) {
  const ik::Kernel kernel = [&](Int length, Int n) { body(length, n); };
  Prover prover = prover_of(kernel.module());
  std::vector<std::uint64_t> words;
  for (const Input& input : prover.inputs()) {
    words.push_back(input.source == Input::Source::grid_size ? grid.grid().size[input.index]
                    : input.source == Input::Source::group_size
                        ? grid.grid().group[input.index]
                        : static_cast<std::uint32_t>(input.index == 0 ? sizes.length : sizes.n));
  }
  std::vector<bool> reached(kernel.module().handle()->module.messages.size());
  prover.find_reachable(words, reached);
  return reached == std::vector<bool>(reached.size());
}

testing::AssertionResult needs(Sizes sizes, const ik::Grid& grid, const std::function<void(Int, Int)>& body) {
  if (!is_proven(body, grid, sizes)) return testing::AssertionFailure() << "it is not proven";
  if (is_proven(body, grid, {sizes.length - 1, sizes.n}))
    return testing::AssertionFailure() << "it is proven for less";
  return testing::AssertionSuccess();
}

Int local() { return ik::cast<int>(ik::local_index()); }

void count(Int from, const std::function<Value<bool>(const Int&)>& goes_on,
           const std::function<Int(const Int&)>& next, const std::function<void(const Int&)>& body) {
  ik::loop_while([&] { return goes_on(from); },
                 [&] {
                   body(from);
                   from = next(from);
                 });
}

TEST(Prover, FollowsArithmetic) {
  EXPECT_TRUE(needs({1000, 0}, 1000, [](Int length, Int) { checked(item(), length); }));
  EXPECT_TRUE(needs({600, 30}, {20, 30}, [](Int length, Int width) {
    const auto [y, x] = ik::index<2>();
    checked(ik::cast<int>(y) * width + ik::cast<int>(x), length);
  }));
  EXPECT_TRUE(needs({7, 7}, 1000, [](Int length, Int n) { checked((item() + n - 1) % divisor(n), length); }));
  EXPECT_TRUE(needs({143, 7}, 1000, [](Int length, Int n) { checked(item() / divisor(n), length); }));
  EXPECT_TRUE(
      needs({256, 77}, 1000, [](Int length, Int n) { checked(ik::cast<std::uint8_t>(item() * n), length); }));
  EXPECT_TRUE(needs({64, -5}, 1000, [](Int length, Int n) { checked((item() * n >> 3) & 63, length); }));
  EXPECT_FALSE(is_proven([](Int, Int n) { divisor(n); }, 1, {0, 0}));
}

TEST(Prover, SeesWrapping) {
  const auto scaled = [](Int length, Int n) { checked(item() * n, length); };
  EXPECT_TRUE(is_proven(scaled, 2, {INT_MAX, 1 << 30}));
  EXPECT_FALSE(is_proven(scaled, 3, {INT_MAX, 1 << 30}));
  EXPECT_FALSE(is_proven(scaled, (std::int64_t{1} << 32) + 1, {INT_MAX, 1}));
  const auto sum = [](Int, Int n) {
    const Value<std::int64_t> wide = ik::cast<std::int64_t>(item()) + n;
    ik::when(ik::cast<int>(wide) != wide, [] { fault(IK_ERROR_OVERFLOW, "overflowed"); });
  };
  EXPECT_TRUE(is_proven(sum, 10, {0, INT_MAX - 9}));
  EXPECT_FALSE(is_proven(sum, 10, {0, INT_MAX - 8}));
}

TEST(Prover, FollowsClamps) {
  EXPECT_TRUE(needs({50, 50}, 100,
                    [](Int length, Int n) { checked(ik::min(ik::max(item() - 1, 0), n - 1), length); }));
  EXPECT_TRUE(needs({50, 50}, 100, [](Int length, Int n) {
    const Int x = item() - 1;
    checked(ik::select(x < 0, 0, ik::select(x >= n, n - 1, x)), length);
  }));
  EXPECT_TRUE(needs({50, 50}, 100, [](Int length, Int n) {
    Int x = item() - 1;
    ik::when(x < 0, [&] { x = -x; });
    ik::when(x >= n, [&] { x = n - 1; });
    checked(x, length);
  }));
}

TEST(Prover, LearnsFromConditions) {
  EXPECT_TRUE(needs({50, 50}, 100, [](Int length, Int n) {
    const Int before = item() - 1, after = item() + 1;
    ik::when(item() > 0 && item() < n - 1, [&] { checked(before, length) + checked(after, length); });
  }));
  EXPECT_TRUE(needs({49, 50}, 100, [](Int length, Int n) {
    ik::when(item() == 0 || !(item() + 1 <= n), [] { ik_build_return(nullptr, 0); });
    checked(item() - 1, length);
  }));
  EXPECT_TRUE(needs({50, 50}, 100,
                    [](Int length, Int n) { ik::when(ik::index() < n, [&] { checked(item(), length); }); }));
}

// As a compiler leaves `a && b` in a variable, or a function returns it.
TEST(Prover, LearnsFromAConditionThatBranchesMade) {
  EXPECT_TRUE(needs({49, 50}, 100, [](Int length, Int n) {
    Int is_inside = 0;
    ik::when(item() > 0, [&] { is_inside = ik::cast<int>(item() < n); });
    ik::when(ik::cast<int>(is_inside == 0) == 0, [&] { checked(item() - 1, length); });
  }));
}

TEST(Prover, FollowsLoops) {
  const auto up = [](const Int& k) { return k + 1; };
  EXPECT_TRUE(needs({900, 30}, 30, [&](Int length, Int n) {
    count(0, [&](const Int& k) { return k < n; }, up, [&](const Int& k) { checked(item() * n + k, length); });
  }));
  EXPECT_TRUE(needs({900, 30}, 30, [&](Int length, Int n) {
    Int k = 0;
    ik::loop_while([&] { return checked(item() * n + k, length), ++k < n; }, [] {});
  }));
  EXPECT_TRUE(needs({30, 30}, 1, [](Int length, Int n) {
    count(
        n - 1, [](const Int& k) { return k >= 0; }, [](const Int& k) { return k - 1; },
        [&](const Int& k) { checked(k, length); });
  }));
  EXPECT_TRUE(needs({5000, 5000}, 64, [](Int length, Int n) {
    count(
        item(), [&](const Int& i) { return i < n; },
        [](const Int& i) { return i + ik::cast<int>(ik::grid_size()); },
        [&](const Int& i) { checked(i, length); });
  }));
  EXPECT_TRUE(needs({29, 30}, 1, [&](Int length, Int n) {
    count(
        0, [&](const Int& i) { return i < n; }, up,
        [&](const Int& i) {
          count(
              0, [&](const Int& j) { return j < i; }, up, [&](const Int& j) { checked(i - j - 1, length); });
        });
  }));
}

TEST(Prover, FollowsGroups) {
  EXPECT_TRUE(needs({256, 0}, ik::groups(4, 256), [](Int length, Int) {
    count(
        ik::cast<int>(ik::group_size()) / 2, [](const Int& s) { return s > 0; },
        [](const Int& s) { return s >> 1; },
        [&](const Int& s) { ik::when(local() < s, [&] { checked(local() + s, length); }); });
  }));
  EXPECT_TRUE(needs({255, 256}, ik::groups(4, 256), [](Int length, Int n) {
    count(
        1, [&](const Int& s) { return s < n; }, [](const Int& s) { return s * 2; },
        [&](const Int& s) { ik::when(local() >= s, [&] { checked(local() - s, length); }); });
  }));
  EXPECT_TRUE(needs({256, 64}, ik::groups(4, 16), [](Int length, Int n) {
    count(
        0, [&](const Int& tile) { return tile < n; }, [](const Int& tile) { return tile + 16; },
        [&](const Int& tile) { checked(ik::cast<int>(ik::group_index()) * n + tile + local(), length); });
  }));
}

TEST(Prover, LearnsNothingFromALoopThatMayBeRemoved) {
  EXPECT_TRUE(needs({100, 50}, 100, [](Int length, Int n) {
    ik::loop_while([&] { return item() >= n; }, [&] { divisor(n); });
    checked(item(), length);
  }));
}

TEST(Prover, GivesUpOnDeepLoops) {
  const auto nest = [](int depth) {
    return [depth](Int length, Int n) {
      const std::function<void(int, const Int&)> enter = [&](int left, const Int& sum) {
        if (left == 0) return static_cast<void>(checked(sum, length));
        count(
            0, [&](const Int& k) { return k < n; }, [](const Int& k) { return k + 1; },
            [&](const Int& k) { enter(left - 1, sum + k); });
      };
      enter(depth, 0);
    };
  };
  EXPECT_TRUE(needs({11, 3}, 1, nest(5)));
  EXPECT_FALSE(is_proven(nest(30), 1, {1000, 3}));
}

TEST(Prover, AsksOnlyForWhatMatters) {
  const ik::Kernel kernel = [](View<int> out, Int rounds, Int start) {
    Int sum = start;
    for (const auto k : ik::range(rounds)) sum += k;
    at(out, item()) = sum;
  };
  EXPECT_THAT(prover_of(kernel.module()).inputs(),
              testing::UnorderedElementsAre(Input{Input::Source::argument, 1, 0, 8},
                                            Input{Input::Source::grid_size, 0}));
}

}  // namespace
