// Runs a group's items side by side, one node of the tree at a time.
#include "random_kernels/evaluate.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "random_kernels/numbers.hpp"

namespace random_kernels {
namespace {

using Place = std::array<std::uint64_t, 3>;
using Items = std::vector<std::size_t>;  // within the group
using Column = std::vector<Bits>;        // a value for each of some items

struct Undefined {};

void require(bool is_defined) {
  if (!is_defined) throw Undefined();
}

constexpr unsigned array_shift = 48;

struct SharedAccess {
  std::size_t item, warp_syncs;
  std::string_view op;
};

class GroupRun {
 public:
  GroupRun(const Program& program, Expected& memory, const Place& shape, const Place& group)
      : program_(program),
        memory_(memory),
        shape_(shape),
        group_(group),
        size_(shape[0] * shape[1] * shape[2]),
        variables_(program.variables.size(), Column(size_)),
        is_running_(size_),
        warp_syncs_(size_) {}

  void run() {
    Items items;
    for (std::size_t item = 0; item < size_; ++item) {
      is_running_[item] = index(item, 0) < program_.grid[0];
      if (is_running_[item]) items.push_back(item);
    }
    // What no item writes must stay zero.
    for (std::size_t array = 0; array < program_.arrays.size(); ++array) {
      const Array& output = program_.arrays[array];
      if (output.role != Role::output || output.is_alias) continue;
      for (const std::size_t item : items) {
        for (std::uint64_t slot = 0; slot < output.length; ++slot)
          memory_[array][output.is_planar ? slot * program_.items() + number(item)
                                          : number(item) * output.length + slot];
      }
    }
    run(program_.body, items);
  }

 private:
  std::uint64_t local_index(std::size_t item, std::size_t axis) const {
    return item / (axis > 0 ? shape_[0] : 1) / (axis > 1 ? shape_[1] : 1) % shape_[axis];
  }
  std::uint64_t index(std::size_t item, std::size_t axis) const {
    return group_[axis] * shape_[axis] + local_index(item, axis);
  }
  std::uint64_t number(std::size_t item) const {
    return index(item, 0) + program_.grid[0] * (index(item, 1) + program_.grid[1] * index(item, 2));
  }

  // Gives the items that reach the list's end.
  Items run(const std::vector<Statement>& list, Items items) {
    for (const Statement& statement : list) {
      if (!items.empty()) items = run(statement, std::move(items));
    }
    return items;
  }

  static Items joined(Items a, const Items& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
  }

  Items run(const Statement& s, Items items) {
    const auto passing = [&](const Column& condition, bool wanted) {
      Items passed;
      for (std::size_t i = 0; i < items.size(); ++i) {
        if ((condition[i] != 0) == wanted) passed.push_back(items[i]);
      }
      return passed;
    };
    const auto with_leavers = [&](const Items& ended) {
      return joined(ended, std::exchange(left_[s.label], {}));
    };
    switch (s.kind) {
      case Kind::assign: assign(s.variable, s.value, items); return items;
      case Kind::effect: compute(s.value, items); return items;
      case Kind::leave: left_[s.label] = joined(left_[s.label], items); return {};
      case Kind::repeat: repeating_[s.label] = joined(repeating_[s.label], items); return {};
      case Kind::finish:
        for (const std::size_t item : items) is_running_[item] = false;
        return {};
      case Kind::block: return with_leavers(run(s.body, items));
      case Kind::branch: {
        const Column condition = compute(s.value, items);
        const Items first = run(s.body, passing(condition, true));
        return with_leavers(joined(first, run(s.otherwise, passing(condition, false))));
      }
      default: break;
    }
    const Expression counter{"variable", s.value.type, {}, s.variable};
    const Expression next{"add", counter.type, {counter, {"constant", counter.type, {}, 1}}};
    assign(s.variable, {"constant", counter.type}, items);
    for (int round = 0; !items.empty(); ++round) {
      require(round < 100);
      const Column goes_on = compute({"lt", IK_BOOL, {counter, s.value}}, items);
      left_[s.label] = joined(left_[s.label], passing(goes_on, false));
      items = passing(goes_on, true);
      if (s.kind == Kind::loop) assign(s.variable, next, items);
      items = run(s.body, items);
      items = joined(items, std::exchange(repeating_[s.label], {}));
      if (s.kind != Kind::loop) assign(s.variable, next, items);
    }
    return with_leavers({});
  }

  void assign(std::size_t variable, const Expression& value, const Items& items) {
    const Column column = compute(value, items);
    for (std::size_t i = 0; i < items.size(); ++i) variables_[variable][items[i]] = column[i];
  }

  Column compute(const Expression& e, const Items& items) {
    std::array<Column, 3> in;
    for (std::size_t i = 0; i < in.size(); ++i)
      in[i] = i < e.operands.size() ? compute(e.operands[i], items) : Column(items.size());
    const auto each = [&](const auto& give) {
      Column results(items.size());
      for (std::size_t i = 0; i < items.size(); ++i) results[i] = give(i);
      return results;
    };
    const auto all = [&](Bits bits) { return Column(items.size(), bits); };
    const std::string_view op = e.op;
    if (op == "constant") return all(e.immediate);
    if (op == "scalar") return all(program_.scalars[e.immediate].bits);
    if (op == "grid_size") return all(program_.grid[e.immediate]);
    if (op == "group_size") return all(shape_[e.immediate]);
    if (op == "group_index") return all(group_[e.immediate]);
    if (op == "variable") return each([&](std::size_t i) { return variables_[e.immediate][items[i]]; });
    if (op == "index") return each([&](std::size_t i) { return index(items[i], e.immediate); });
    if (op == "local_index") return each([&](std::size_t i) { return local_index(items[i], e.immediate); });
    if (op == "element") {
      for (const Bits element : in[0]) require(element < program_.length_of(program_.arrays[e.immediate]));
      return each([&](std::size_t i) { return e.immediate << array_shift | in[0][i]; });
    }
    if (op == "load" || op == "store" || op.starts_with("atomic_"))
      return each([&](std::size_t i) { return access(e, items[i], in[0][i], in[1][i], in[2][i]); });
    if (op.starts_with("barrier")) {
      require(std::cmp_equal(items.size(), std::count(is_running_.begin(), is_running_.end(), true)));
      shared_reads_.clear();
      shared_writes_.clear();
      return all(std::accumulate(in[0].begin(), in[0].end(), Bits{0}));
    }
    if (op == "ballot" || op == "match" || op == "shuffle" || op == "warp_sync")
      return each([&](std::size_t i) { return across_warp(e, items, in, i); });
    // A NaN's bits are not promised.
    if (op == "bitcast") {
      for (const Bits bits : in[0]) require(!is_nan(e.operands[0].type, bits));
    }
    const Function function = function_of(op, e.operands[0].type, e.type);
    return each([&](std::size_t i) { return function(in[0][i], in[1][i], in[2][i]); });
  }

  Bits across_warp(const Expression& e, const Items& items, const std::array<Column, 3>& in,
                   std::size_t own) {
    const std::size_t warp = items[own] / 32, lane = items[own] % 32, step = in[2][own] % 32;
    const std::size_t source = std::array{step, lane >= step ? lane - step : lane,
                                          lane + step < 32 ? lane + step : lane, lane ^ step}[e.immediate];
    Bits running = 0, present = 0, votes = 0;
    std::optional<Bits> shuffled;
    for (std::size_t item = warp * 32; item < std::min(size_, warp * 32 + 32); ++item)
      running |= Bits{is_running_[item]} << item % 32;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i] / 32 != warp) continue;
      present |= Bits{1} << items[i] % 32;
      votes |= Bits{e.op == "match" ? in[1][i] == in[1][own] : in[1][i] != 0} << items[i] % 32;
      if (items[i] % 32 == source) shuffled = in[1][i];
    }
    require((in[0][own] & running) == present);
    if (e.op == "warp_sync" && present == running) ++warp_syncs_[items[own]];
    if (e.op != "shuffle") return votes;
    require(shuffled.has_value());
    return *shuffled;
  }

  void require_no_race(Bits address, const SharedAccess& access) {
    const auto require_ordered = [&](const std::vector<SharedAccess>& earlier) {
      for (const SharedAccess& other : earlier) {
        require(other.item == access.item || (other.op == access.op && access.op != "store") ||
                (other.item / 32 == access.item / 32 && other.warp_syncs < access.warp_syncs));
      }
    };
    require_ordered(shared_writes_[address]);
    if (access.op != "load") require_ordered(shared_reads_[address]);
    (access.op == "load" ? shared_reads_ : shared_writes_)[address].push_back(access);
  }

  Bits access(const Expression& e, std::size_t item, Bits address, Bits first, Bits second) {
    const std::size_t key = address >> array_shift;
    const Array& array = program_.arrays[key];
    const std::uint64_t element = address - (key << array_shift);
    if (array.role == Role::input) return input_value(array.type, key, element + array.is_misaligned);
    if (array.role == Role::output)
      require((array.is_planar ? element % program_.items() : element / array.length) == number(item));
    if (array.role == Role::shared) require_no_race(address, {item, warp_syncs_[item], e.op});

    const std::pair owned(address, array.role == Role::local ? item : 0);
    if (array.role >= Role::local) require(e.op == "store" || scratch_.contains(owned));
    Bits& cell = array.role >= Role::local ? scratch_[owned] : memory_[key - array.is_alias][element];
    if (e.op == "load") return cell;
    if (e.op == "store" || e.op == "atomic_exchange") return std::exchange(cell, first);
    if (e.op == "atomic_cas") return std::exchange(cell, cell == first ? second : cell);
    return std::exchange(cell,
                         function_of(e.op.substr(sizeof "atomic"), array.type, array.type)(cell, first, 0));
  }

  const Program& program_;
  Expected& memory_;
  Place shape_, group_;
  std::size_t size_;
  std::vector<Column> variables_;
  std::vector<bool> is_running_;
  std::vector<std::size_t> warp_syncs_;
  std::map<std::size_t, Items> left_, repeating_;  // by label
  std::map<std::pair<Bits, std::size_t>, Bits> scratch_;
  std::map<Bits, std::vector<SharedAccess>> shared_reads_, shared_writes_;  // since the last barrier
};

}  // namespace

std::optional<Expected> evaluate(const Program& program) {
  const Place shape =
      program.group[0] == 0 ? Place{128, 1, 1} : Place{program.group[0], program.group[1], program.group[2]};
  const std::uint64_t across = (program.grid[0] + shape[0] - 1) / shape[0], down = program.grid[1] / shape[1];
  const std::uint64_t count = across * down * (program.grid[2] / shape[2]), step = count / 32 + 1;
  Expected memory(program.arrays.size());
  try {
    for (std::uint64_t group = 0; group < count; ++group) {
      if (group % step != 0 && group + 2 < count) continue;
      GroupRun(program, memory, shape, {group % across, group / across % down, group / across / down}).run();
    }
  } catch (const Undefined&) {
    return std::nullopt;
  }
  for (std::size_t array = 0; array < memory.size(); ++array) {
    if (program.arrays[array].role == Role::tally && step != 1) memory[array].clear();
  }
  return memory;
}

}  // namespace random_kernels
