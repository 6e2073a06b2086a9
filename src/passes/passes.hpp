// Each pass is one function, in a file of its name. pipeline.cpp puts them in order.
#pragma once

#include <functional>

#include "ir/module.hpp"

namespace isokern::passes {

using namespace ir;

// Replaces every call by the callee's body.
void inline_calls(const Module& module, Function& kernel);

// Turns a * b ± c into fma, the left product first. It runs before anything could reshape an expression, so
// that every device fuses the same ones.
void fuse_multiply_add(Function& kernel);

// Folds constants, shares equal values, moves the constant parts of addresses outwards, and removes control
// flow that decides nothing. It changes no result.
void simplify(Function& kernel);

void remove_dead_code(Function& kernel);

// Turns local arrays that are used only at constant offsets into SSA values.
void promote_locals(Function& kernel);

// Removes the traps and faults whose messages are not among those `reached`, and makes the conditions that
// lead to them constant. The kernel has no calls.
void remove_failures(Function& kernel, const std::vector<bool>& reached);

// Makes each `abandon` end only its own item, for a target that runs one at a time. Until then, or until
// mask_divergence, it is no jump, so a check parts no lanes.
void expand_abandons(Function& kernel);

// Sets Instruction::unshared, for the read-only path and for streaming stores.
void mark_unshared_memory(Function& kernel, bool arrays_are_disjoint);

// In `fast` mode, uses a GPU's f32 approximations for division, sqrt, exp and log.
void approximate(Function& kernel);

// Replaces exp, log and the rest, and fma if the target lacks it, by their code from src/math.
void expand_math(Module& module, Function& kernel, bool has_fma);

// The items of a group, along x, y and z. All 0 if the launch has no groups.
struct GroupShape {
  std::array<std::uint32_t, 3> size{};

  std::uint32_t items() const { return size[0] * size[1] * size[2]; }
  auto operator<=>(const GroupShape&) const = default;
};

// Makes group_size a constant, and local_index 0 along an axis of one item.
void fix_group_shape(Function& kernel, GroupShape shape);

// Turns each atomic operation that the target lacks into a loop around atomic_cas on the value's bits.
void expand_atomics(Function& kernel, const std::function<bool(Op op, Type value, Type pointer)>& is_native);

// NVIDIA's assembler makes these loops itself. Where one starts a loop of the kernel, version 13.0 merges the
// two, and items then count each other's rounds.
inline bool is_hidden_loop_on_nvidia(Op op, Type value, Type pointer) {
  return pointer == Type::shared_pointer && op > Op::atomic_cas && (is_float(value) || size_of(value) == 8);
}

// Leaves only two warp operations, `ballot` and a `shuffle` from a lane below 32, besides warp_sync. An empty
// shape says that the items are already lanes.
void expand_warp_operations(Function& kernel, GroupShape shape);

// Whether the kernel seems to take a lock in a loop and release it after that loop. Items that run in
// lockstep would wait for ever for the one that holds it. Gives the loop, or null.
const Instruction* find_spin_lock(const Function& kernel);

// Whether the kernel does little but read a run of elements for each item, of different lengths, like the
// rows of a sparse matrix. Lanes would gather, and wait for the longest. Gives such a loop, or null.
const Instruction* find_walk_along_runs(const Function& kernel);

// NVIDIA's GPUs let lanes meet at warp operations in different branches, and lanes in step cannot. Where a
// kernel without calls may rely on that, this adds a trap for when it does, and says so.
bool check_warp_meetings(Module& module, Function& kernel);

// Leaves one return for each run of them between two group operations, outside the loops and branches there.
// make_groups_uniform would spend a barrier on each, and on each construct around it, which PoCL takes
// exponential time to compile, and may get wrong.
void merge_returns(Function& kernel, bool warps);

// Makes every item of a group reach each barrier, and with `warps` each warp operation, together. An item
// that has branched away or returned comes along with its "active" flag off, and has no effect meanwhile.
void make_groups_uniform(Function& kernel, bool warps);

// Makes the kernel run one whole group, `step` items at a time in vectors of `width` lanes: the code between
// barriers becomes a loop over the group. From here on `index` and `grid_size` count groups.
void loop_over_group(Function& kernel, GroupShape shape, unsigned step, unsigned width);

// For a target whose lanes are in step and whose groups have one thread: atomic loads and stores of shared
// memory become plain ones.
void relax_shared_atomics(Function& kernel);

// After mask_divergence, makes each atomic operation a loop over the active lanes, of at most 32. Those on
// shared memory then need not be atomic.
void serialise_atomics(Function& kernel, unsigned lane_count);

// Instead of mask_divergence, for a CPU that runs one item at a time: leaves plain scalar code.
void drop_lanes(Function& kernel);

// Whether the kernel is one loop that steps by the grid's width, and keeps nothing else between rounds.
bool strides_over_grid(const Function& kernel);

// Makes such a kernel stand for up to 32 items, `spacing` apart along x, which take each round in turn.
// Memory is then visited in long runs, which a CPU can prefetch. Each item still does the same things in
// order.
void interchange_grid_stride(Function& kernel, unsigned spacing, unsigned count);

// Makes the kernel stand for `count` work items, `spacing` apart along x. From here on `index` is the first
// item's, and a value that depends on `lane` has one copy for each item.
struct Lanes {
  unsigned count = 1;
  unsigned spacing = 1;
};
void spread_over_lanes(Function& kernel, Lanes lanes);

// Where the kernel starts with guards on its index, such as `if (i < n)`, adds a copy without them, which
// runs when every lane passes. That copy needs no masks.
void copy_for_whole_vectors(Function& kernel);

// Makes all control flow the same for every lane: where lanes part, both ways run under masks. No access to
// memory is reached with every lane off. With `partial`, the lanes past the grid's end start off.
void mask_divergence(Function& kernel, Lanes lanes, bool partial);

// Turns accesses whose lanes are adjacent in memory into vector_load and vector_store. Where that holds
// unless an index wraps or is clamped, it tests at run time. The lanes of an unmasked access may also be up
// to `widest_gap` elements apart, as for a member of a small struct. The second immediate is that gap.
void find_vector_accesses(Function& kernel, unsigned lane_count, unsigned widest_gap);

// Writes each lane's copy of a value as a scalar, for a GPU thread that runs several items.
void split_lanes(Function& kernel, unsigned lane_count);

// Tells later passes what the launch has checked: each of `aligned_parameters` is an array at a multiple of
// 16 bytes, or a number that is a multiple of the lane count or of 4. The first index of adjacent lanes is a
// multiple of their count.
void assume_alignment(Function& kernel, const std::vector<std::size_t>& aligned_parameters, Lanes lanes);

// Tells later passes that the target puts each shared array at a multiple of 16 bytes.
void align_shared_arrays(Function& kernel);

// In a run of accesses from one base, as an unrolled loop leaves, drops the loads that repeat an earlier one.
void forward_loads(Function& kernel);

// Merges accesses at neighbouring, aligned addresses into packed ones of up to 16 bytes.
void pack_accesses(Function& kernel);

// After pack_accesses, sums products of bytes four at a time, if that takes fewer instructions.
// `pick_bytes` makes a word from the eight bytes of two, each named by 4 bits of its immediate. `dot_bytes`
// adds the products of two words' bytes to a third; its immediate has a bit for each word of signed bytes.
void form_dot_products(Function& kernel);

// Where a GPU's thread works mostly on small local arrays, interleaves those of a block in shared memory,
// which is several times as fast. Gives the most threads that a block may then have, or 0 if nothing has
// moved.
unsigned move_locals_to_shared(Function& kernel, unsigned most_threads, std::uint64_t most_bytes);

// Computes indices in 32 bits. The launch must be small, in the sense of launch_facts.hpp.
void narrow_indices(Function& kernel);

// Writes out several rounds of each short inner loop whose count is a constant, or all of them, so that their
// loads can overlap. With `any_count`, also of those that load and count up to a limit.
void unroll_counted_loops(Function& kernel, bool any_count);

// Divides integers by constants with products and shifts, which NVIDIA's assembler does not do.
void expand_constant_division(Function& kernel);

// Moves a pure instruction into the one arm of an `if` that uses it.
void sink_into_branches(Function& kernel);

}  // namespace isokern::passes
