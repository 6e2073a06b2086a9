// Seeded random kernels with nested, divergent control flow, against a direct evaluation of the same tree.
#include <random>

#include "support/each.hpp"

namespace {

using Word = std::uint32_t;
using ik::detail::check;
using ik::detail::make;

// Variables 0 and 1 start the same in every item, so that some branches and loops are uniform.
constexpr std::size_t variable_count = 5, slot_count = 4;

struct Statement {
  enum class Kind { assign, local, global, branch, loop, block, leave, repeat, finish } kind;
  std::size_t target, a, b;
  Word choice;
  std::size_t depth;  // of the construct that a jump goes to
  std::vector<Statement> body{}, otherwise{};
};
using Kind = Statement::Kind;

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::vector<Statement> statements() {
    std::vector<Statement> list;
    for (std::size_t count = open_.empty() ? 6 : pick(4); count > 0; --count) list.push_back(statement());
    if (open_.empty() || pick(3) != 0) return list;
    const std::size_t depth = pick(open_.size());
    const Kind jump = pick(8) == 0                                 ? Kind::finish
                      : open_[depth] == Kind::loop && pick(2) == 0 ? Kind::repeat
                                                                   : Kind::leave;
    list.push_back({jump, 0, 0, 0, 0, depth});
    return list;
  }

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }

  Statement statement() {
    constexpr std::array kinds{Kind::assign, Kind::assign, Kind::assign, Kind::local, Kind::global,
                               Kind::branch, Kind::branch, Kind::loop,   Kind::block};
    const std::size_t from = pick(3) == 0 ? 2 : variable_count;
    Statement made{kinds[pick(open_.size() < 4 ? kinds.size() : 5)],
                   pick(from == 2 ? 2 : 3) + (from == 2 ? 0 : 2),
                   pick(from),
                   pick(from),
                   static_cast<Word>(random_()),
                   0};
    if (made.kind < Kind::branch) return made;
    open_.push_back(made.kind);
    made.body = statements();
    if (made.kind == Kind::branch) made.otherwise = statements();
    open_.pop_back();
    return made;
  }

  std::mt19937 random_;
  std::vector<Kind> open_;
};

template <class W>
struct State {
  std::array<W, variable_count> variables;
  ik::LocalArray<W, slot_count> local{};

  W mixed(const Statement& s) const {
    const W a = variables[s.a], b = variables[s.b];
    switch (s.choice % 4) {
      case 0: return a + (s.choice >> 28);
      case 1: return a * 31U + b;
      case 2: return (a ^ b) + (a >> 3U) + 1U;
      default: return ik::select(a < b, b - a, a + 7U);
    }
  }
  auto condition(const Statement& s) const { return mixed(s) % 3U == 0U; }
  W rounds(const Statement& s) const { return mixed(s) % 4U; }

  // `cell` is the item's own element of an array.
  void run_simple(const Statement& s, W& cell, bool uses_locals) {
    if (s.kind == Kind::local && uses_locals) {
      local[variables[s.a] % Word{slot_count}] += mixed(s);
      variables[s.target] += local[variables[s.b] % Word{slot_count}];
    } else if (s.kind == Kind::global) {
      cell = cell * 3U + mixed(s);
    } else {
      variables[s.target] = mixed(s);
    }
  }

  void finish(W& cell) const {
    for (const W& variable : variables) cell = cell * 33U + variable;
  }
};

struct Evaluator {
  // Gives the jump that ended the list, if any.
  const Statement* run(const std::vector<Statement>& list, std::size_t depth) {
    for (const Statement& s : list) {
      if (s.kind >= Kind::leave) return &s;
      const Statement* jump = nullptr;
      const auto is_mine = [&](Kind kind) {
        return jump != nullptr && jump->kind == kind && jump->depth == depth;
      };
      if (s.kind == Kind::loop) {
        for (Word left = state.rounds(s); left > 0 && jump == nullptr; --left) {
          jump = run(s.body, depth + 1);
          if (is_mine(Kind::repeat)) jump = nullptr;
        }
      } else if (s.kind >= Kind::branch) {
        jump = run(s.kind == Kind::block || state.condition(s) ? s.body : s.otherwise, depth + 1);
      } else {
        state.run_simple(s, cell, uses_locals);
      }
      if (jump != nullptr && !is_mine(Kind::leave)) return jump;
    }
    return nullptr;
  }

  State<Word> state;
  Word cell;
  bool uses_locals;
};

// The C ABI, because C++ has no jump to an outer label.
struct Tracer {
  void run(const std::vector<Statement>& list) {
    for (const Statement& s : list) {
      switch (s.kind) {
        case Kind::leave: check(ik_build_break(labels[s.depth])); break;
        case Kind::repeat: check(ik_build_continue(labels[s.depth])); break;
        case Kind::finish: check(ik_build_return(nullptr, 0)); break;
        case Kind::block: inside(make(ik_build_block), s.body); break;
        case Kind::branch:
          inside(make(ik_build_else, inside(make(ik_build_if, state.condition(s).current()), s.body)),
                 s.otherwise);
          break;
        case Kind::loop: run_loop(s); break;
        default: state.run_simple(s, cell, uses_locals);
      }
    }
  }

  void run_loop(const Statement& s) {
    Value<Word> left = state.rounds(s);
    const ik_label loop = make(ik_build_loop);
    ik::detail::leave_unless(left-- > 0U, loop);
    inside(loop, s.body);
  }

  ik_label inside(ik_label label, const std::vector<Statement>& list) {
    labels.push_back(label);
    run(list);
    labels.pop_back();
    check(ik_build_end(label));
    return label;
  }

  State<Value<Word>> state;
  Value<Word>& cell;
  bool uses_locals;
  std::vector<ik_label> labels{};
};

// Neighbouring items agree on the third variable, so whole vectors sometimes go one way.
template <class W>
std::array<W, variable_count> initial_variables(const W& item, const W& scalar) {
  return {scalar, scalar * 5U + 1U, item / 300U, item, item * 2654435761U >> 9U};
}

void expect_same_results(unsigned seed) {
  const std::vector<Statement> program = Generator(seed).statements();
  const bool uses_locals = seed % 3 == 0;
  const ik::Kernel kernel = [&](Value<Word> scalar, View<Word> out) {
    auto cell = out.ref(ik::index());
    Tracer tracer{{initial_variables<Value<Word>>(ik::index(), scalar)}, cell, uses_locals};
    tracer.run(program);
    tracer.state.finish(cell);
  };
  ik::Array<Word> out(wide_launch());
  kernel.launch(out.size(), seed, out);

  const auto results = out.read();
  for (std::size_t item = 0; item < results.size(); item += item < 5000 ? 1 : 211) {
    Evaluator evaluator{{initial_variables<Word>(static_cast<Word>(item), seed)}, 0, uses_locals};
    if (evaluator.run(program, 0) == nullptr) evaluator.state.finish(evaluator.cell);
    ASSERT_EQ(results[item], evaluator.cell) << "seed " << seed << ", item " << item << "\n"
                                             << kernel.module().text();
  }
}

// --gtest_repeat=N goes on to new seeds.
TEST(RandomKernels, AgreeWithDirectEvaluation) {
  static unsigned seed = 0;
  for (int count = 0; count < 60 && !HasFailure(); ++count) expect_same_results(++seed);
}

}  // namespace
