#include "backends/opencl/cooperation.hpp"

#include <algorithm>

#include "backends/opencl/refusals.hpp"
#include "passes/atomic_update.hpp"
#include "passes/spine.hpp"

namespace isokern::backends::opencl {
namespace {

using namespace ir;

// Old code counts on a warp's volatile accesses to shared memory happening in step.
void keep_volatile_accesses_in_step(Function& kernel) {
  passes::Writer out(kernel);
  const auto sync = [&] { out.emit(Op::warp_sync, Type::none, {out.constant(Type::u32, UINT32_MAX)}); };
  out.rewrite([&](Instruction& access) {
    if (access.op != Op::atomic_load && access.op != Op::atomic_store) return false;
    if (out.type(access.operands[0]) != Type::shared_pointer) return false;
    sync();
    out.append(std::move(access));
    sync();
    return true;
  });
}

bool has_barriers(const Function& kernel) {
  return has_instruction(kernel.body, [](const Instruction& any) { return is_barrier(any.op); });
}

// As a loop of shuffles. A ballot for each bit would be some hundred barriers, which take seconds to compile.
void expand_matches(Function& kernel) {
  passes::Writer out(kernel);
  out.rewrite([&](const Instruction& match) {
    if (match.op != Op::match) return false;
    const ValueId members = match.operands[0], own = match.operands[1];
    const ValueId lane = kernel.add_value(Type::u32), so_far = kernel.add_value(Type::u32);
    const ValueId zero = out.constant(Type::u32, 0), one = out.constant(Type::u32, 1);
    const ValueId present = out.emit(Op::ballot, Type::u32, {members, out.constant(Type::boolean, 1)});
    Instruction loop{.op = Op::loop,
                     .label = kernel.add_label(),
                     .operands = {zero, zero},
                     .results = match.results,
                     .parameters = {lane, so_far}};
    loop.regions.push_back(out.collect([&] {
      out.when(out.emit(Op::eq, {lane, out.constant(Type::u32, warp_size)}),
               [&] { out.jump(Op::break_, loop.label, {out.emit(Op::bit_and, {so_far, present})}); });
      const ValueId same =
          out.emit(Op::eq, {own, out.emit(Op::shuffle, out.type(own), {members, own, lane})});
      const ValueId bit = out.emit(Op::shl, {out.emit(Op::convert, Type::u32, {same}), lane});
      out.jump(Op::continue_, loop.label,
               {out.emit(Op::add, {lane, one}), out.emit(Op::bit_or, {so_far, bit})});
    }));
    out.append(std::move(loop));
    return true;
  });
}

// Some arithmetic is written with conditions too.
bool may_branch(const Function& kernel, const Instruction& instruction) {
  const Op op = instruction.op;
  if (is_construct(op) || op == Op::masked_load || op == Op::masked_store) return true;
  if (!is_pure(op) || instruction.operands.empty()) return false;
  const bool from_float = is_float(kernel.type(instruction.operands[0]));
  if (!from_float) return op == Op::div || op == Op::rem;
  return op == Op::min || op == Op::max ||
         (op == Op::convert && !is_float(kernel.type(instruction.result())));
}

// Where the code after a barrier can lead to one of several others, PoCL sends every item down the branches
// that the first item takes. So a barrier goes between the items' own branches and the group's.
void separate_branches(const Function& kernel, Region& region, const passes::Spine& spine) {
  bool items_have_branched = false;
  for (auto at = region.begin(); at != region.end(); ++at) {
    if (!spine.contains(*at)) {
      items_have_branched = items_have_branched || may_branch(kernel, *at);
      continue;
    }
    const bool steers = is_construct(at->op) || (is_jump(at->op) && at->label != function_label);
    if (items_have_branched && steers) at = region.insert(at, {.op = Op::barrier}) + 1;
    items_have_branched = false;
    for (Region& inner : at->regions) separate_branches(kernel, inner, spine);
  }
}

passes::Divergence divergence_within(const Function& kernel, passes::GroupShape shape) {
  return passes::Divergence(kernel, [&](const Instruction& source) {
    return source.op == Op::index ? shape.size[source.immediates[0]] > 1
                                  : passes::gives_each_item_its_own(source);
  });
}

// PoCL cannot see that it is the same for all items.
ValueId write_own_zero(passes::Writer& out, passes::GroupShape shape) {
  const auto axis = static_cast<std::uint64_t>(std::ranges::max_element(shape.size) - shape.size.begin());
  const ValueId zero =
      out.emit(Op::shr, {out.emit(Op::dynamic_size, Type::i64, {}), out.constant(Type::i64, 30)});
  return out.emit(Op::bit_and, {out.emit(Op::index, Type::i64, {}, {axis}), zero});
}

// PoCL takes every load from one address to give all items one value. Items that take turns, as under a lock,
// find different values there.
void tell_loads_apart(Function& kernel, passes::GroupShape shape) {
  if (!has_atomics(kernel)) return;
  const std::vector<bool> varying = divergence_within(kernel, shape).varying;
  passes::Writer out(kernel);
  out.rewrite([&](Instruction& load) {
    if (load.op != Op::atomic_load && (load.op != Op::load || load.unshared)) return false;
    ValueId& address = load.operands[0];
    const Type space = out.type(address);
    if (varying[address] || (space != Type::global_pointer && space != Type::shared_pointer)) return false;
    address = out.emit(Op::offset, space, {address, write_own_zero(out, shape)},
                       {size_of(accessed_type(kernel, load))});
    return false;
  });
}

// PoCL keeps one copy, for the whole group, of whatever counts a loop's rounds from zero. Items that leave
// the loop in different rounds would all end with the last item's count.
void tell_counters_apart(Function& kernel, passes::GroupShape shape) {
  const passes::Divergence divergence = divergence_within(kernel, shape);
  const passes::Spine spine(kernel, true);
  passes::Writer out(kernel);
  out.rewrite([&](Instruction& loop) {
    if (loop.op != Op::loop || spine.has_group_operation(loop)) return false;
    if (!divergence.exits[loop.label].masked && !divergence.exits[loop.label].leaky) return false;
    for (ValueId& start : loop.operands) {
      const Type type = out.type(start);
      if (is_integer(type) && !divergence.varying[start])
        start = out.emit(Op::add, {start, out.emit(Op::convert, type, {write_own_zero(out, shape)})});
    }
    return false;
  });
}

ValueId write_own_copy(passes::Writer& out, ValueId value, passes::GroupShape shape) {
  const Type type = out.type(value);
  const ValueId zero = write_own_zero(out, shape);
  if (is_pointer(type)) return out.emit(Op::offset, type, {value, zero}, {limits::alignment});
  if (type == Type::boolean)
    return out.emit(Op::bit_xor, {value, out.emit(Op::ne, {zero, out.constant(Type::i64, 0)})});
  const ValueId bits = passes::bits_of(out, value);
  return out.emit(Op::bitcast, type,
                  {out.emit(Op::bit_xor, {bits, out.emit(Op::convert, out.type(bits), {zero})})});
}

// Where the group's branch and an item's own lead to one place, PoCL may keep one copy of what arrives there.
void tell_results_apart(Function& kernel, passes::GroupShape shape) {
  const passes::Divergence divergence = divergence_within(kernel, shape);
  passes::Writer out(kernel);
  out.rewrite([&](Instruction& jump) {
    if (jump.op != Op::break_ || !divergence.exits[jump.label].masked) return false;
    for (ValueId& value : jump.operands) {
      if (!divergence.varying[value]) value = write_own_copy(out, value, shape);
    }
    return false;
  });
}

// PoCL copies all that follows a barrier in a branch, and often fails to. So the group takes both arms, as if
// its items had parted.
void make_branches_part(Function& kernel, passes::GroupShape shape) {
  const passes::Spine spine(kernel, true);
  passes::Writer out(kernel);
  out.rewrite([&](Instruction& branch) {
    if (branch.op == Op::if_ && spine.has_group_operation(branch))
      branch.operands[0] = write_own_copy(out, branch.operands[0], shape);
    return false;
  });
}

}  // namespace

bool lower_cooperation(passes::Program& program, const Target& target, passes::GroupShape shape) {
  Function& kernel = program.kernel;
  const Instruction* lock = passes::find_spin_lock(kernel);
  if (lock != nullptr && target.runs_in_lockstep) refuse_spin_lock(program, *lock);
  // In step, the holder of a lock would wait for the items that wait for it.
  if (lock == nullptr && !target.takes_ptx) keep_volatile_accesses_in_step(kernel);
  passes::expand_atomics(kernel, [&](Op op, Type value, Type pointer) {
    if (op <= Op::atomic_cas) return true;
    if (target.takes_ptx && passes::is_hidden_loop_on_nvidia(op, value, pointer)) return false;
    return is_integer(value) &&
           (op == Op::atomic_add || size_of(value) == 4 || target.has_extended_atomics_64);
  });
  const bool has_groups = GroupNeeds(kernel).groups;
  if (target.is_pocl_cpu) tell_loads_apart(kernel, shape);
  if (!has_groups) return false;

  if (!target.takes_ptx) expand_matches(kernel);
  passes::expand_warp_operations(kernel, shape);
  // An item that has returned lives on to reach the barriers, and a native warp would wait for it.
  const bool warps = !target.takes_ptx || has_barriers(kernel);
  passes::simplify(kernel);
  passes::remove_dead_code(kernel);
  if (target.is_pocl_cpu) make_branches_part(kernel, shape);
  passes::make_groups_uniform(kernel, warps);
  if (target.is_pocl_cpu) {
    passes::simplify(kernel);
    passes::remove_dead_code(kernel);
    tell_counters_apart(kernel, shape);
    tell_results_apart(kernel, shape);
    separate_branches(kernel, kernel.body, passes::Spine(kernel, true));
  }
  return warps;
}

}  // namespace isokern::backends::opencl
