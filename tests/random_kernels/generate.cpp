// Draws a launch, and statements that have no race and that keep a group together where it must be.
#include <algorithm>

#include "random_kernels/expressions.hpp"

namespace random_kernels {
namespace {

using List = std::vector<Statement>;

struct Scope {
  Level level;       // the items that run it together, or have returned
  Level assignable;  // the coarsest variables that it may change
  Expression members = constant(IK_U32, 0xffffffff);
  bool is_loop = false;
  bool is_wall = false;  // no jump leaves it, or the members would part
  std::size_t label = 0;
};

class Generator : Expressions {
 public:
  Generator(Program& program, std::uint64_t seed) : Expressions(program, seed), program_(program) {}

  void run(std::uint64_t wide_items) {
    draw_launch(wide_items);
    for (std::size_t count = 1 + pick(3); count > 0; --count)
      palette.push_back(static_cast<ik_type>(IK_I8 + pick(10)));
    draw_arguments();
    List& body = program_.body;
    begin(body);
    budget_ = 3 + static_cast<int>(pick(one_in(8) ? 30 : 10));
    while (budget_ > 0) add_statement(body);
    for (std::size_t i = 0; i < assignables_.size(); ++i) {
      if (assignables_[i].second != Level::item) continue;
      const Expression address = own_element(outputs_[i % outputs_.size()]);
      body.push_back(
          store(address, apply("add", load(address), converted(assignables_[i].first, load(address).type))));
    }
  }

 private:
  bool has_groups() const { return program_.group[0] != 0; }
  std::uint32_t group_items() const { return program_.group[0] * program_.group[1] * program_.group[2]; }

  void draw_launch(std::uint64_t wide_items) {
    if (one_in(3)) {
      using Shape = std::array<std::uint32_t, 3>;
      program_.group = pick_from<Shape>({{5, 1, 1},
                                         {32, 1, 1},
                                         {64, 1, 1},
                                         {70, 1, 1},
                                         {128, 1, 1},
                                         {16, 4, 1},
                                         {32, 2, 1},
                                         {7, 6, 1},
                                         {4, 4, 3}});
      for (std::uint32_t axis = 0; axis < 3; ++axis) {
        if (program_.group[axis] == 1) continue;
        program_.rank = axis + 1;
        program_.grid[axis] = program_.group[axis] * (1 + pick(3 - axis));
      }
      return;
    }
    program_.rank = pick_from({1U, 1U, 1U, 2U, 2U, 3U});
    for (std::size_t axis = 1; axis < program_.rank; ++axis) program_.grid[axis] = 1 + pick(3);
    const std::uint64_t items = one_in(2) ? wide_items : 1 + pick(700);
    program_.grid[0] = items / program_.items() + 1 + pick(8);
    if (one_in(2)) program_.grid[0] += -program_.grid[0] % 4;
    if (one_in(3))
      program_.form = program_.rank == 1 && one_in(2) ? Program::Form::strided : Program::Form::guarded;
  }

  std::size_t add_array(const Array& array) {
    program_.arrays.push_back(array);
    return program_.arrays.size() - 1;
  }

  void draw_arguments() {
    for (const ik_type type : {palette[0], palette.back(), static_cast<ik_type>(IK_I8 + pick(8))}) {
      offer({"scalar", type, {}, program_.scalars.size()}, Level::grid);
      program_.scalars.push_back({type, sample(type)});
    }
    for (const ik_type type : palette) {
      for (std::size_t count = 1 + pick(2); count > 0; --count)
        add_array({Role::input, type, 4, false, false, one_in(10)});
    }
    for (const ik_type type : palette) {
      Array output{Role::output, type, pick_from({1U, 1U, 2U, 3U, 4U}), one_in(2), false, one_in(10)};
      outputs_.push_back(add_array(output));
      output.is_alias = one_in(2);
      if (one_in(4)) outputs_.push_back(add_array(output));
    }
    owned_ = outputs_;
    if (one_in(4)) owned_.push_back(add_array({Role::local, pick_from(palette), 1 + pick(5)}));
    tally_op_ = pick_from({"atomic_add", "atomic_min", "atomic_max", "atomic_or", "atomic_xor"});
    const ik_type counted = pick_from({IK_I32, IK_U32, IK_I64, IK_U64});
    if (one_in(6)) tally_ = add_array({Role::tally, counted, 5});
    if (!has_groups()) return;
    slots_ = add_array({Role::shared, pick_from(palette), group_items()});
    counts_ = add_array({Role::shared, counted, group_items()});
  }

  static Expression flattened(std::string_view place, std::string_view size, std::uint32_t rank) {
    Expression flat{place, IK_I64, {}, rank - 1};
    for (std::uint32_t axis = rank - 1; axis-- > 0;)
      flat = apply("add", apply("mul", flat, {size, IK_I64, {}, axis}), {place, IK_I64, {}, axis});
    return flat;
  }

  static Statement store(const Expression& address, const Expression& value) {
    return {Kind::effect, {"store", IK_VOID, {address, value}}};
  }
  static Statement assign(const Expression& variable, const Expression& value) {
    return {Kind::assign, converted(value, variable.type), variable.immediate};
  }
  static Statement barrier() { return {Kind::effect, {"barrier"}}; }

  Expression new_variable(ik_type type) {
    program_.variables.push_back(type);
    return {"variable", type, {}, program_.variables.size() - 1};
  }

  Expression named(const Expression& value, List& list) {
    Expression variable = new_variable(value.type);
    list.push_back(assign(variable, value));
    return variable;
  }

  void begin(List& body) {
    item = flattened("index", "grid_size", program_.rank);
    item_count = {"grid_size", IK_I64};
    for (std::uint32_t axis = 1; axis < program_.rank; ++axis)
      item_count = apply("mul", item_count, {"grid_size", IK_I64, {}, axis});
    offer(item, Level::item);
    offer({"index", IK_I64, {}, pick(program_.rank)}, Level::item);
    std::vector levels{Level::grid, Level::item, Level::item, Level::item};
    if (has_groups()) {
      place_ = flattened("local_index", "group_size", program_.rank);
      offer({"group_index", IK_I64, {}, pick(program_.rank)}, Level::group);
      offer(apply("shr", place_, index_constant(5)), Level::warp);
      offer(place_, Level::item);
      levels.insert(levels.begin() + 1, {Level::group, Level::warp});
      for (const std::size_t array : {slots_, counts_})
        body.push_back(store(element(array, place_), value(program_.arrays[array].type, Level::item, 0)));
      body.push_back(barrier());
    }
    if (const Array& local = program_.arrays[owned_.back()]; local.role == Role::local) {
      for (Bits slot = 0; slot < local.length; ++slot)
        body.push_back(
            store(element(owned_.back(), constant(IK_I64, slot)), value(local.type, Level::item, 0)));
    }
    for (const Level level : levels) {
      const ik_type type = one_in(8) ? IK_BOOL : pick_from(palette);
      assignables_.emplace_back(named(value(type, level, 1), body), level);
      offer(assignables_.back().first, level);
    }
  }

  // One that this scope may change, and that can hold a value of this level.
  const std::pair<Expression, Level>& target(Level level) {
    while (true) {
      const auto& variable = assignables_[pick(assignables_.size())];
      if (variable.second >= std::max(level, scopes_.back().assignable)) return variable;
    }
  }

  // Mostly keeps something of the old value, so that no earlier statement is dead.
  void mix_in(List& list, const Expression& variable, const Expression& value) {
    const Expression added = converted(value, variable.type);
    const char* op = variable.type == IK_BOOL  ? "xor"
                     : is_float(variable.type) ? "add"
                                               : pick_from({"add", "xor", "sub"});
    list.push_back(assign(variable, one_in(4) ? added : apply(op, variable, added)));
  }
  void mix_in(List& list, Level level, const Expression& value) { mix_in(list, target(level).first, value); }

  void add_statement(List& list) {
    --budget_;
    const Level level = scopes_.back().level;
    if (has_groups() && level <= Level::group && one_in(5)) return add_group_operation(list);
    if (has_groups() && level <= Level::warp && one_in(5)) return add_warp_operation(list);
    const std::size_t choice = pick(scopes_.size() <= 4 ? 12 : 7);
    if (choice >= 7)
      return add_construct(list, pick_from({Kind::branch, Kind::branch, Kind::branch, Kind::block, Kind::loop,
                                            Kind::loop_counting_last}));
    if (choice >= 4) return add_access(list);
    if (choice == 3 && one_in(2)) return add_swap(list);
    const auto& [variable, its_level] = target(Level::grid);
    mix_in(list, variable, value(variable.type, its_level, 1 + static_cast<int>(pick(3))));
  }

  // In a loop, its parameters then trade places.
  void add_swap(List& list) {
    const Expression a = target(Level::item).first, b = target(Level::item).first, saved = named(a, list);
    list.insert(list.end(), {assign(a, b), assign(b, saved)});
  }

  void add_tally(List& list, std::size_t array) {
    const Array& counted = program_.arrays[array];
    const Expression address = element(array, bounded(index_constant(5), Level::item));
    list.push_back({Kind::effect, {tally_op_, counted.type, {address, value(counted.type, Level::item, 1)}}});
  }

  void add_access(List& list) {
    if (tally_ != 0 && one_in(3)) return add_tally(list, tally_);
    const std::size_t array = pick_from(owned_);
    const ik_type type = program_.arrays[array].type;
    const Expression address = own_element(array), stored = value(type, Level::item, 1);
    // In a loop it could look like a spin lock, which some devices refuse.
    const bool may_be_atomic = is_integer(type) && size_of(type) >= 4 && address.type == IK_PTR_GLOBAL &&
                               !(has_groups() && std::ranges::any_of(scopes_, &Scope::is_loop));
    if (may_be_atomic && one_in(8)) {
      Expression atomic{
          pick_from({"atomic_add", "atomic_exchange", "atomic_and", "atomic_cas"}), type, {address, stored}};
      if (atomic.op == "atomic_cas") atomic.operands.insert(atomic.operands.begin() + 1, constant(type, 0));
      return mix_in(list, Level::item, atomic);
    }
    if (one_in(3)) return mix_in(list, Level::item, load(address));
    list.push_back(store(address, one_in(2) ? stored : apply("add", load(address), stored)));
  }

  void add_group_operation(List& list) {
    if (one_in(4)) return mix_in(list, Level::group, {"barrier_count", IK_U32, {condition(Level::item, 1)}});
    const std::size_t array = one_in(3) ? counts_ : slots_;
    if (array == counts_) {
      add_tally(list, array);
    } else {
      list.push_back(store(element(array, place_), value(program_.arrays[array].type, Level::item, 1)));
    }
    list.push_back(barrier());
    const Level level = pick_from({Level::group, Level::item, Level::item});
    mix_in(list, level,
           load(element(array, bounded(constant(IK_I64, array == counts_ ? 5 : group_items()), level))));
    list.push_back(barrier());
  }

  void add_warp_operation(List& list) {
    const Expression members = scopes_.back().members;
    const auto ballot = [&](const Expression& vote) { return Expression{"ballot", IK_U32, {members, vote}}; };
    switch (pick(6)) {
      case 0: return mix_in(list, Level::warp, ballot(condition(Level::item, 1)));
      case 1: {
        const ik_type type = pick_from({IK_U8, IK_I32, IK_U64});
        return mix_in(
            list, Level::item,
            {"match", IK_U32, {members, apply("and", value(type, Level::item, 1), constant(type, 3))}});
      }
      case 2: {
        const Expression takes_part = named(condition(Level::item, 1), list);
        Statement branch{Kind::branch, takes_part, 0, ++labels_};
        scopes_.push_back(
            {Level::warp, Level::item, named(ballot(takes_part), list), false, true, branch.label});
        add_warp_operation(branch.body);
        if (budget_ > 0) add_statement(branch.body);
        scopes_.pop_back();
        return list.push_back(std::move(branch));
      }
      case 3:
        if (scopes_.back().level <= Level::group && group_items() % 32 == 0) return add_warp_exchange(list);
        [[fallthrough]];
      default: add_shuffle(list, members);
    }
  }

  void add_warp_exchange(List& list) {
    const Statement sync{Kind::effect, {"warp_sync", IK_VOID, {scopes_.back().members}}};
    list.push_back(store(element(slots_, place_), value(program_.arrays[slots_].type, Level::item, 1)));
    list.push_back(sync);
    mix_in(list, Level::item, load(element(slots_, apply("xor", place_, constant(IK_I64, pick(32))))));
    list.push_back(barrier());
  }

  // A lane whose source is absent asks for its own value instead.
  void add_shuffle(List& list, const Expression& members) {
    const auto word = [](Bits bits) { return constant(IK_U32, bits); };
    const Bits mode = pick(4);
    const Expression lane = apply("and", converted(place_, IK_U32), word(31));
    const Expression step = named(value(IK_U32, pick_from({Level::grid, Level::item}), 0), list);
    const Expression source = mode == IK_SHUFFLE_FROM_LANE ? step
                                                           : apply(mode == IK_SHUFFLE_UP     ? "sub"
                                                                   : mode == IK_SHUFFLE_DOWN ? "add"
                                                                                             : "xor",
                                                                   lane, step);
    const Expression present{"ballot", IK_U32, {members, constant(IK_BOOL, 1)}};
    const Expression is_there = converted(apply("and", apply("shr", present, source), word(1)), IK_BOOL);
    const bool is_whole = group_items() % 32 == 0 && members.op == "constant" && !may_return_;
    const Expression sent = value(pick_from(palette), Level::item, 1);
    const Expression asked =
        is_whole ? step : select(is_there, step, mode == IK_SHUFFLE_FROM_LANE ? lane : word(0));
    mix_in(list, Level::item, {"shuffle", sent.type, {members, sent, asked}, mode});
  }

  void add_construct(List& list, Kind kind) {
    const Scope outer = scopes_.back();
    const Level drawn =
        has_groups() ? static_cast<Level>(pick(4)) : pick_from({Level::grid, Level::item, Level::item});
    const Level level = std::max(outer.level, drawn);
    // A construct that all enter alike may still be left at different times.
    const Level entered = one_in(4) ? Level::grid : level;
    Statement made{kind, {}, 0, ++labels_};
    if (kind == Kind::branch) made.value = condition(entered, 1);
    const bool is_loop = kind >= Kind::loop;
    if (is_loop) {
      const ik_type type = pick_from({IK_I32, IK_I32, IK_I64, IK_U32, IK_U8});
      made.value = one_in(3) ? constant(type, pick(scopes_.size() == 1 ? 19 : 4))
                             : named(apply("and", value(type, entered, 1), constant(type, 3)), list);
      if (one_in(8)) made.value = apply("and", value(type, entered, 0), constant(type, 3));
      const Expression counter = new_variable(type);
      made.variable = counter.immediate;
      offer(counter, std::max(level, outer.assignable));
    }
    scopes_.push_back({level, std::max(level, outer.assignable), outer.members, is_loop, false, made.label});
    made.body = statements(1 + pick(3));
    if (kind == Kind::branch && one_in(2)) made.otherwise = statements(pick(3));
    scopes_.pop_back();
    if (is_loop) withdraw_last();
    list.push_back(std::move(made));
  }

  List statements(std::size_t count) {
    List list;
    for (; count > 0 && budget_ > -4; --count) add_statement(list);
    if (!one_in(scopes_.back().is_loop ? 8 : 2)) return list;
    if (may_return_ && one_in(3)) {
      list.push_back({Kind::finish});
      return list;
    }
    // Leaving a coarser construct would part items that it keeps together.
    std::size_t first = scopes_.size() - 1;
    while (first > 1 && !scopes_[first].is_wall && scopes_[first - 1].level == scopes_.back().level) --first;
    const Scope& left = scopes_[first + (one_in(3) ? 0 : pick(scopes_.size() - first))];
    list.push_back({left.is_loop && one_in(2) ? Kind::repeat : Kind::leave, {}, 0, left.label});
    return list;
  }

  Program& program_;
  const bool may_return_ = one_in(3);
  std::vector<Scope> scopes_{{Level::grid, Level::grid}};
  std::vector<std::pair<Expression, Level>> assignables_;
  std::vector<std::size_t> outputs_, owned_;
  std::size_t tally_ = 0, slots_ = 0, counts_ = 0;  // the first array is an input, so 0 is none
  std::string_view tally_op_;
  Expression place_;  // in the group
  std::size_t labels_ = 0;
  int budget_ = 0;
};

}  // namespace

Program generate(std::uint64_t seed, std::uint64_t wide_items) {
  Program program;
  Generator(program, seed).run(wide_items);
  return program;
}

}  // namespace random_kernels
