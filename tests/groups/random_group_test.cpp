// Seeded random kernels whose items exchange values at barriers, under group-wide branches and loops, while
// some of them return. The host runs the same tree for a whole group, one statement at a time.
#include <random>

#include "groups/each_item.hpp"

namespace {

using Word = std::uint32_t;
constexpr Word most_items = 96;

struct Statement {
  enum class Kind { own, exchange, count, finish, branch, loop } kind;
  Word a, b, choice;
  std::vector<Statement> body{};
};
using Kind = Statement::Kind;

std::vector<Statement> generate(std::mt19937& random, int depth) {
  constexpr std::array kinds{Kind::own,   Kind::own,    Kind::exchange, Kind::exchange,
                             Kind::count, Kind::finish, Kind::branch,   Kind::loop};
  const auto pick = [&](Word count) { return static_cast<Word>(random() % count); };
  std::vector<Statement> list(2 + pick(3));
  for (Statement& statement : list) {
    statement = {kinds[pick(depth < 2 ? 8 : 6)], pick(2), pick(2), pick(1000)};
    if (statement.kind >= Kind::branch) statement.body = generate(random, depth + 1);
  }
  return list;
}

// `agreed` is the same in every item that is still running.
template <class W>
struct Item {
  std::array<W, 2> own;
  W agreed;

  void work_alone(const Statement& s) {
    for (auto k : ik::range<W>(own[s.b] % 3U)) own[s.a] = own[s.a] * 5U + k;
    ik::when(own[s.b] % 2U == 0U, [&] { own[s.a] += s.choice + agreed; });
  }
  auto is_counted(const Statement& s) const { return own[s.a] % 3U == 0U; }
  auto finishes(const Statement& s) const { return (own[s.a] + s.choice) % 7U == 0U; }
  W rounds(const Statement& s) const { return (agreed + s.choice) % (s.kind == Kind::loop ? 4U : 2U); }
  W result() const { return own[0] * 31U + own[1] + agreed; }
};

void trace(const std::vector<Statement>& list, Item<Value<Word>>& item, const View<Word>& slots, Word size) {
  const Value<Word> place = ik::local_index();
  for (const Statement& s : list) {
    if (s.kind == Kind::own) item.work_alone(s);
    if (s.kind == Kind::count) item.agreed += ik::barrier_count(item.is_counted(s));
    if (s.kind == Kind::finish) ik::return_if(item.finishes(s));
    if (s.kind == Kind::branch) ik::when(item.rounds(s), [&] { trace(s.body, item, slots, size); });
    if (s.kind == Kind::loop) {
      for ([[maybe_unused]] auto round : ik::range(item.rounds(s))) trace(s.body, item, slots, size);
    }
    if (s.kind != Kind::exchange) continue;
    slots[place] = item.own[s.a];
    ik::barrier();
    item.own[s.b] += slots[(place + s.choice) % size];
    item.agreed += slots[s.choice % size];
    ik::barrier();
  }
}

struct Group {
  void run(const std::vector<Statement>& list) {
    for (const Statement& s : list) {
      if (running.empty()) return;
      if (s.kind == Kind::finish) std::erase_if(running, [&](std::size_t i) { return items[i].finishes(s); });
      for (Word left = s.kind >= Kind::branch ? items[running[0]].rounds(s) : 0; left > 0; --left)
        run(s.body);
      const auto counted = static_cast<Word>(
          std::ranges::count_if(running, [&](std::size_t i) { return items[i].is_counted(s); }));
      for (const std::size_t i : running) {
        if (s.kind == Kind::own) items[i].work_alone(s);
        if (s.kind == Kind::count) items[i].agreed += counted;
        if (s.kind == Kind::exchange) slots[i] = items[i].own[s.a];
      }
      for (const std::size_t i : s.kind == Kind::exchange ? running : std::vector<std::size_t>()) {
        items[i].own[s.b] += slots[(i + s.choice) % slots.size()];
        items[i].agreed += slots[s.choice % slots.size()];
      }
    }
  }

  std::vector<Item<Word>> items;
  std::vector<std::size_t> running;
  std::vector<Word> slots;
};

// --gtest_repeat=N goes on to new seeds.
TEST(RandomGroups, AgreeWithDirectEvaluation) {
  static Word seed = 0;
  for (int count = 0; count < 16 && !HasFailure(); ++count) {
    std::mt19937 random(++seed);
    const std::vector<Statement> program = generate(random, 0);
    const Word size = std::array<Word, 4>{5, 32, 70, most_items}[seed % 4];
    const auto kernel = [&](auto place) {
      const auto slots = ik::shared<Word, most_items>();
      slots[place] = 0;
      ik::barrier();
      Item<Value<Word>> item{{place, place * place / 3}, ik::group_count()};
      trace(program, item, slots, size);
      return item.result();
    };

    Group group{{}, {}, std::vector<Word>(size)};
    for (Word place = 0; place < size; ++place) {
      group.items.push_back({{place, place * place / 3}, 3});
      group.running.push_back(place);
    }
    group.run(program);
    const auto expected = [&](std::size_t i) {
      return std::ranges::count(group.running, i) != 0 ? group.items[i].result() : 0;
    };
    EXPECT_TRUE(gives<Word>(static_cast<int>(size), kernel, expected)) << ", seed " << seed;
  }
}

}  // namespace
