// A "run" is the code between two points of the spine, and becomes a loop over the group. A value that
// outlives its run is computed again if it is a cheap function of the item's place, and otherwise kept in an
// array.
#include <algorithm>
#include <map>

#include "passes/divergence.hpp"
#include "passes/passes.hpp"
#include "passes/spine.hpp"
#include "passes/writer.hpp"

namespace isokern::passes {
namespace {

constexpr unsigned largest_recomputed_cost = 12;

// Leaves local_index and group_index as the only places, and gives each item its part of each local array.
void restate_places(Function& kernel, GroupShape shape, unsigned padded_items) {
  Writer out(kernel);
  out.rewrite([&](const Instruction& place) {
    if (place.op != Op::index && place.op != Op::grid_size) return false;
    const auto along = [&](Op op) { return out.emit(op, Type::i64, {}, place.immediates); };
    const std::uint32_t size = shape.size[place.immediates[0]];
    ValueId value = out.emit(Op::mul, {along(place.op == Op::index ? Op::group_index : Op::group_count),
                                       out.constant(Type::i64, size)});
    if (place.op == Op::index && size != 1) value = out.emit(Op::add, {value, along(Op::local_index)});
    out.replace(place.result(), value);
    return true;
  });
  spread_over_lanes(kernel, {padded_items, 1});
  for_each_instruction(kernel.body, [](Instruction& place) {
    if (place.op == Op::group_index) place.op = Op::index;
    if (place.op == Op::group_count) place.op = Op::grid_size;
  });
  simplify(kernel);
  remove_dead_code(kernel);
}

class GroupLooper {
 public:
  GroupLooper(Function& kernel, GroupShape shape, unsigned step, unsigned width, unsigned padded_items)
      : kernel_(kernel),
        shape_(shape),
        step_(step),
        width_(width),
        padded_items_(padded_items),
        spine_(kernel, false),
        varying_(Divergence(kernel, sources_within_group(kernel)).varying),
        out_(kernel),
        receivers_(kernel.label_count) {}

  void run() {
    Region body = lower(kernel_.body);
    kernel_.body = std::move(arrays_);
    std::ranges::move(body, std::back_inserter(kernel_.body));
  }

 private:
  struct Recipe {
    Instruction instruction;
    unsigned cost = 0;
  };
  struct Receivers {
    Values results, parameters;
  };
  struct Copy {
    ValueId from, to;
  };

  bool varies(ValueId value) const { return value < varying_.size() && varying_[value]; }

  Region lower(Region& region) {
    return out_.collect([&] {
      out_.take_each(region, [&](Instruction& instruction) {
        if (!spine_.contains(instruction)) return add_to_run(instruction);
        if (is_barrier(instruction.op)) return lower_barrier(instruction);
        if (is_construct(instruction.op))
          receivers_[instruction.label] = {instruction.results, instruction.parameters};
        const Receivers& target = receivers_[instruction.label];
        end_run(take_varying(instruction.operands,
                             instruction.op == Op::break_ ? target.results : target.parameters),
                0);
        for (ValueId& operand : instruction.operands) operand = out_.current(operand);
        instruction.results.erase_if([&](ValueId value) { return varies(value); });
        instruction.parameters.erase_if([&](ValueId value) { return varies(value); });
        for (Region& inner : instruction.regions) inner = lower(inner);
        out_.append(std::move(instruction));
      });
    });
  }

  // The spine passes on uniform values itself. The others go through the receivers' arrays.
  std::vector<Copy> take_varying(Values& operands, const Values& receivers) const {
    std::vector<Copy> copies;
    for (std::size_t i = receivers.size(); i-- > 0;) {
      if (!varies(receivers[i])) continue;
      copies.push_back({operands[i], receivers[i]});
      operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return copies;
  }

  void lower_barrier(const Instruction& barrier) {
    const ValueId count = end_run({}, barrier.op == Op::barrier_count ? barrier.operands[0] : 0);
    if (count != 0) out_.replace(barrier.result(), count);
  }

  void add_to_run(Instruction& instruction) {
    bool from_outside = is_pure(instruction.op) || kind_of(instruction.op) == Kind::unique;
    unsigned cost = describe(instruction.op).cost;
    for (const ValueId operand : instruction.operands) {
      const auto recipe = recipes_.find(operand);
      from_outside =
          from_outside && (recipe != recipes_.end() || (!varies(operand) && !in_run_.contains(operand)));
      if (recipe != recipes_.end()) cost += recipe->second.cost;
    }
    if (from_outside && !varies(instruction.result())) return out_.append(std::move(instruction));
    if (from_outside && cost <= largest_recomputed_cost) {
      recipes_.emplace(instruction.result(), Recipe{instruction, cost});
      return;
    }
    for (const ValueId result : instruction.results) in_run_.emplace(result, result);
    run_.push_back(std::move(instruction));
  }

  ValueId new_array(Type type, unsigned length) {
    ValueId array = 0;
    const auto declare = [&] {
      array = out_.emit(Op::local, Type::private_pointer, {},
                        {std::uint64_t{length} * size_of(type), size_of(type)});
    };
    arrays_.push_back(std::move(out_.collect(declare)[0]));
    return array;
  }

  ValueId array_of(ValueId value) {
    ValueId& array = array_of_[value];
    if (array == 0) array = new_array(out_.type(value), varies(value) ? padded_items_ : 1);
    return array;
  }

  // Writes the run's loop. If `counted` is a value, gives the number of items for which it is true. Every
  // value is stored, and the stores that nothing reads die later.
  ValueId end_run(const std::vector<Copy>& copies, ValueId counted) {
    if (run_.empty() && copies.empty() && counted == 0) return 0;
    const ValueId zero = out_.constant(Type::i64, 0), total = counted != 0 ? new_array(Type::u32, 1) : 0;
    if (counted != 0) out_.store_element(total, zero, out_.constant(Type::u32, 0));
    Values made;
    for (const auto& [value, same] : in_run_) made.push_back(value);

    for_each_vector([&] {
      for (Instruction& instruction : run_) write_in_run(instruction);
      for (const ValueId value : made)
        out_.store_element(array_of(value), varies(value) ? item_ : zero, value);
      // All are read before any is written, as a loop's parameters may trade places.
      for (const Copy& copy : copies) fetch(copy.from);
      for (const Copy& copy : copies) out_.store_element(array_of(copy.to), item_, fetch(copy.from));
      if (counted == 0) return;
      const ValueId here = out_.emit(Op::count_lanes, Type::u32, {fetch(counted)});
      out_.store_element(total, zero, out_.emit(Op::add, {out_.load_element(total, zero, Type::u32), here}));
    });
    run_.clear();
    in_run_.clear();
    for (const ValueId value : made) {
      if (!varies(value)) out_.replace(value, out_.load_element(array_of(value), zero, out_.type(value)));
    }
    return counted != 0 ? out_.load_element(total, zero, Type::u32) : 0;
  }

  template <class Body>
  void for_each_vector(Body&& body) {
    out_.count_up(out_.constant(Type::u16, shape_.items()), step_, [&](ValueId first) {
      const ValueId lane = out_.emit(Op::lane, Type::i64, {});
      first_item_ = first;
      item_ = out_.emit(Op::add, {first, lane});
      if (step_ == width_ && shape_.items() % step_ == 0) return body();
      const ValueId left = out_.emit(Op::sub, {out_.constant(Type::i64, shape_.items()), first});
      out_.when(out_.emit(Op::lt, {lane, out_.emit(Op::min, {left, out_.constant(Type::i64, step_)})}), body);
    });
  }

  void write_in_run(Instruction& instruction) {
    const auto bind = [&](Instruction& part) {
      for (ValueId& operand : part.operands) operand = fetch(operand);
      for (const Values* defined : {&part.results, &part.parameters}) {
        for (const ValueId value : *defined) in_run_.emplace(value, is_place(part.op) ? place(part) : value);
      }
    };
    bind(instruction);
    for (Region& region : instruction.regions) for_each_instruction(region, bind);
    out_.append(std::move(instruction));
  }

  // The value as this run sees it.
  ValueId fetch(ValueId value) {
    value = out_.current(value);
    if (!varies(value)) return value;
    if (const auto found = in_run_.find(value); found != in_run_.end()) return found->second;
    const auto recipe = recipes_.find(value);
    const ValueId fetched = recipe == recipes_.end()
                                ? out_.load_element(array_of(value), item_, out_.type(value))
                                : compute(recipe->second.instruction);
    return in_run_[value] = fetched;
  }

  ValueId compute(const Instruction& recipe) {
    if (is_place(recipe.op)) return place(recipe);
    Values operands = recipe.operands;
    for (ValueId& operand : operands) operand = fetch(operand);
    return out_.emit(recipe.op, out_.type(recipe.result()), operands, recipe.immediates);
  }

  static bool is_place(Op op) { return op == Op::lane || op == Op::local_index; }

  ValueId place(const Instruction& asked) {
    const std::size_t axis = asked.immediates[0];
    if (asked.op == Op::lane || shape_.size[axis] == shape_.items()) return item_;
    // If a vector stays within one row, only its first item's place needs dividing out.
    const bool in_one_row = shape_.size[0] % step_ == 0;
    const std::uint32_t stride = axis == 0 ? 1 : axis == 1 ? shape_.size[0] : shape_.size[0] * shape_.size[1];
    const ValueId number = out_.emit(Op::convert, Type::u32, {in_one_row ? first_item_ : item_});
    const ValueId along = out_.emit(Op::rem, {out_.emit(Op::div, {number, out_.constant(Type::u32, stride)}),
                                              out_.constant(Type::u32, shape_.size[axis])});
    const ValueId wide =
        out_.emit(Op::convert, Type::i64, {in_one_row ? out_.emit(Op::convert, Type::u16, {along}) : along});
    return in_one_row && axis == 0 ? out_.emit(Op::add, {wide, out_.emit(Op::lane, Type::i64, {})}) : wide;
  }

  Function& kernel_;
  GroupShape shape_;
  unsigned step_, width_, padded_items_;
  Spine spine_;
  std::vector<bool> varying_;
  Writer out_;
  std::vector<Receivers> receivers_;
  std::map<ValueId, Recipe> recipes_;
  std::map<ValueId, ValueId> array_of_;
  Region arrays_, run_;
  std::map<ValueId, ValueId> in_run_;  // what the run has made or fetched
  ValueId first_item_ = 0, item_ = 0;
};

}  // namespace

void loop_over_group(Function& kernel, GroupShape shape, unsigned step, unsigned width) {
  const auto padded_items = static_cast<unsigned>(round_up(shape.items(), width));
  restate_places(kernel, shape, padded_items);
  GroupLooper(kernel, shape, step, width, padded_items).run();
}

}  // namespace isokern::passes
