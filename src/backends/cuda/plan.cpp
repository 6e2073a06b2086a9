#include "backends/cuda/plan.hpp"

#include <algorithm>

#include "ir/verify.hpp"
#include "passes/divergence.hpp"

namespace isokern::backends::cuda {
namespace {

using namespace ir;

// Several items a thread keep more loads in flight, but multiply the code and the registers.
constexpr unsigned most_items = 4;
constexpr unsigned largest_repeated_cost = 600;
// For one block. Several must fit on a multiprocessor.
constexpr std::uint64_t shared_bytes_for_locals = 32 << 10;
// Below this there are too few threads left to fill the GPU.
constexpr std::uint64_t items_per_multiprocessor = 4096;

bool is_global_access(const Function& kernel, const Instruction& instruction) {
  return is_access(instruction.op) && kernel.type(instruction.operands[0]) == Type::global_pointer;
}

// Before compute capability 7.0, a warp's threads cannot wait for each other, and there is no `match`.
void adapt_to_lockstep(passes::Program& program, passes::GroupShape group) {
  if (const Instruction* lock = passes::find_spin_lock(program.kernel)) {
    throw InvalidIr(program.module, program.kernel, lock->position,
                    "spins on a lock that it releases after the loop, which would hang this GPU; release it "
                    "inside the loop");
  }
  passes::expand_warp_operations(program.kernel, group);
}

bool is_mostly_packed(const Function& kernel) {
  std::size_t packed = 0, single = 0;
  for_each_instruction(kernel.body, [&](const Instruction& access) {
    if (!is_global_access(kernel, access)) return;
    if (access.op == Op::packed_load) {
      packed += access.results.size();
    } else if (access.op == Op::packed_store) {
      packed += access.operands.size() - 1;
    } else {
      ++single;
    }
  });
  return packed >= single;
}

}  // namespace

Planner::Planner(passes::Program program)
    : program_(std::move(program)), layout_(program_.kernel), finder_(program_.kernel) {
  study_lanes();
}

void Planner::study_lanes() {
  Function spread = program_.kernel;
  passes::spread_over_lanes(spread, {most_items, 1});
  const passes::Divergence divergence(spread);
  unsigned cost = 0;
  bool stays_alone = false, has_varying_access = false;
  for_each_instruction(spread.body, [&](const Instruction& instruction) {
    cost += describe(instruction.op).cost;
    stays_alone = stays_alone || instruction.op == Op::local || needs_groups(instruction.op) ||
                  is_atomic(instruction.op) || instruction.op == Op::fence;
    has_varying_access = has_varying_access || (is_global_access(spread, instruction) &&
                                                divergence.varying[instruction.operands[0]]);
    const passes::JumpTarget& exit = divergence.exits[instruction.label];
    loops_diverge_ = loops_diverge_ || (instruction.op == Op::loop && (exit.masked || exit.leaky));
  });
  gains_from_several_ =
      has_varying_access && !stays_alone && !loops_diverge_ && cost <= largest_repeated_cost;
  find_aligned_parameters(spread, passes::Divergence(spread, passes::gives_each_item_its_own).varying);
}

void Planner::find_aligned_parameters(const Function& spread, const std::vector<bool>& varying) {
  const std::vector<const Instruction*> definitions = find_definitions(spread);
  std::vector<bool> in_address(spread.types.size());
  Values pending;
  for_each_instruction(spread.body, [&](const Instruction& access) {
    if (is_global_access(spread, access) && varying[access.operands[0]])
      pending.push_back(access.operands[0]);
  });
  while (!pending.empty()) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (in_address[value]) continue;
    in_address[value] = true;
    const Instruction* made = definitions[value];
    if (made == nullptr) continue;
    // CUDA C++ does not declare its arrays' elements.
    if (made->op == Op::offset && varying[made->operands[1]])
      widest_element_ = std::max(widest_element_, made->immediates[0]);
    if (made->op == Op::offset || made->op == Op::add || made->op == Op::sub || made->op == Op::mul ||
        made->op == Op::convert) {
      pending.append(made->operands);
    }
  }

  for (std::size_t i = 0; i < spread.parameters.size(); ++i) {
    const Parameter& parameter = spread.parameters[i];
    if (!in_address[parameter.value]) continue;
    if (is_integer(spread.type(parameter.value))) numbers_.push_back(i);
    if (spread.type(parameter.value) != Type::global_pointer) continue;
    arrays_.push_back(i);
    widest_element_ = std::max<std::uint64_t>(widest_element_, parameter.size);
  }
}

// The first byte of each is its lowest.
bool Planner::all_multiples(const ik_backend_launch& launch, const std::vector<std::size_t>& parameters,
                            unsigned of) const {
  const auto* bytes = static_cast<const std::uint8_t*>(launch.parameters);
  return std::ranges::all_of(parameters, [&](std::size_t i) { return bytes[layout_.offsets[i]] % of == 0; });
}

Specialisation Planner::specialise(const ik_backend_launch& launch, unsigned multiprocessors) const {
  const auto [width, height, depth] = launch.grid;
  Specialisation chosen{finder_.facts_of(launch), false, Alignment::none, passes::group_of(launch)};
  // Only a kernel that takes any rank has axes to spare.
  if (program_.kernel.rank == 0 && height == 1 && depth == 1) chosen.reach = Reach::one_row;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (launch.grid[axis] / std::max(launch.group[axis], 1U) > most_blocks[axis])
      chosen.reach = Reach::several_launches;
  }
  chosen.several_items = gains_from_several_ && width >= std::uint64_t{most_items} * warp_size &&
                         width * height * depth >= items_per_multiprocessor * multiprocessors;
  if (all_multiples(launch, arrays_, 16)) {
    chosen.alignment = chosen.several_items && all_multiples(launch, numbers_, most_items)
                           ? Alignment::arrays_and_numbers
                           : Alignment::arrays;
  }
  return chosen;
}

ThreadProgram Planner::lower(const Specialisation& specialisation, bool is_volta) const {
  const passes::LaunchFacts facts = specialisation.facts;
  std::vector<std::size_t> aligned =
      specialisation.alignment == Alignment::none ? std::vector<std::size_t>() : arrays_;
  passes::Program source = program_;
  passes::approximate(source.kernel);
  if (specialisation.group.items() != 0) passes::fix_group_shape(source.kernel, specialisation.group);
  if (!is_volta) adapt_to_lockstep(source, specialisation.group);
  passes::expand_atomics(source.kernel, [=](Op op, Type value, Type /*pointer*/) {
    return is_integer(value) || (op == Op::atomic_add && (value == Type::f32 || is_volta));
  });
  passes::specialise(source, facts, true);
  passes::align_shared_arrays(source.kernel);
  const bool has_several = specialisation.several_items && gains_from_several_;
  if (!has_several) passes::unroll(source.kernel, true);
  ThreadProgram program{source.module,
                        {},
                        facts.small,
                        specialisation.group,
                        is_volta,
                        passes::coarsen(source, facts, {}, aligned),
                        {},
                        specialisation.reach};
  if (is_volta && !has_several && specialisation.group.items() == 0) {
    const unsigned threads =
        passes::move_locals_to_shared(program.one_item, program.block_threads, shared_bytes_for_locals);
    if (threads != 0) program.block_threads = threads;
  }
  if (!has_several) {
    if (is_volta) passes::form_dot_products(program.one_item);
    return program;
  }

  // Adjacent items let a thread use 16-byte accesses. Without those they would scatter a warp's accesses, so
  // the items are put a warp apart instead.
  bool adjacent = specialisation.alignment == Alignment::arrays_and_numbers && widest_element_ <= 8;
  if (adjacent) {
    aligned.insert(aligned.end(), numbers_.begin(), numbers_.end());
    program.lanes = {widest_element_ > 4 ? 2 : widest_element_ > 2 ? most_items : 2 * most_items, 1};
    program.all_items = passes::coarsen(source, facts, program.lanes, aligned);
    adjacent = is_mostly_packed(program.all_items);
  }
  if (!adjacent) {
    program.lanes = {widest_element_ > 8 ? 2 : most_items, warp_size};
    program.all_items = passes::coarsen(source, facts, program.lanes, aligned);
  }
  if (is_volta) passes::form_dot_products(program.all_items);
  return program;
}

}  // namespace isokern::backends::cuda
