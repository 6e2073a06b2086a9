#include "passes/pipeline.hpp"

#include <algorithm>

#include "ir/verify.hpp"
#include "platform/text.hpp"

namespace isokern::passes {
namespace {

void tidy(Function& kernel) {
  remove_dead_code(kernel);
  simplify(kernel);
  remove_dead_code(kernel);
}

// A back end may assume that what it is given is well formed.
void check_lowered(const Module& module, const Function& kernel) {
  try {
    verify(module, kernel, Stage::lowered);
  } catch (const InvalidIr& invalid) {
    internal_error(format("after the passes, $", invalid.what()));
  }
}

void check_local_memory(const Module& module, const Function& kernel) {
  std::uint64_t bytes = 0;
  for_each_instruction(kernel.body, [&](const Instruction& local) {
    if (local.op == Op::local) bytes += local.immediates[0];
    if (bytes <= limits::local_bytes) return;
    throw InvalidIr(module, kernel, local.position,
                    format("has more than $ bytes of local arrays", limits::local_bytes));
  });
}

bool is_native_on_cpu(Op op, Type value, Type /*pointer*/) {
  return is_integer(value) || op <= Op::atomic_cas;
}

}  // namespace

GroupShape usual_group(const Function& kernel) {
  if (!GroupNeeds(kernel).groups) return {};
  return kernel.rank == 3   ? GroupShape{{8, 8, 4}}
         : kernel.rank == 2 ? GroupShape{{32, 8, 1}}
                            : GroupShape{{256, 1, 1}};
}

Program prepare(const Module& module, std::string_view kernel_name) {
  // With the inner type unnamed, g++ 12 destroys its members twice if the kernel cannot be copied.
  Program program{Module{module.files, module.data, {}}, module.kernel(kernel_name)};
  Function& kernel = program.kernel;
  inline_calls(module, kernel);
  if (kernel.mode != FloatMode::exact) fuse_multiply_add(kernel);
  tidy(kernel);
  promote_locals(kernel);
  tidy(kernel);
  check_local_memory(module, kernel);
  return program;
}

void specialise(Program& program, LaunchFacts facts, bool has_fma) {
  mark_unshared_memory(program.kernel, facts.disjoint);
  expand_math(program.module, program.kernel, has_fma);
  tidy(program.kernel);
  promote_locals(program.kernel);
}

VectorShape choose_vector_shape(const Program& program, GroupShape group, unsigned preferred,
                                unsigned multiple) {
  const bool warps = GroupNeeds(program.kernel).warps;
  unsigned step = preferred;
  if (const Instruction* lock = find_spin_lock(program.kernel)) {
    if (warps) {
      throw InvalidIr(
          program.module, program.kernel, lock->position,
          "spins on a lock that it releases after the loop, and also uses warp operations, so on the CPU "
          "its lanes would wait for each other for ever; release the lock inside the loop");
    }
    step = 1;
  } else if (group.items() != 0) {
    // The old warp-synchronous idioms need whole warps too.
    const bool whole_warps = warps || has_instruction(program.kernel.body, [&](const Instruction& access) {
                               return access.op == Op::atomic_load &&
                                      program.kernel.type(access.operands[0]) == Type::shared_pointer;
                             });
    // A vector that stays within one row of the group makes plain vector accesses.
    const unsigned row = 1U << std::countr_zero(group.size[0]);
    if (group.size[0] != group.items() && row >= std::max(multiple, 8U)) step = std::min(step, row);
    step = std::min(step, static_cast<unsigned>(round_up(std::bit_ceil(group.items()), multiple)));
    if (whole_warps) step = std::max(step, warp_size);
  }
  return {step, static_cast<unsigned>(round_up(step, multiple)), group};
}

VectorProgram lower_to_vectors(Program program, LaunchFacts facts, VectorShape shape, bool has_fma) {
  specialise(program, facts, has_fma);
  Function& kernel = program.kernel;
  const bool has_groups = shape.group.items() != 0;
  if (has_groups) {
    fix_group_shape(kernel, shape.group);
    tidy(kernel);
    make_groups_uniform(kernel, false);
    tidy(kernel);
    loop_over_group(kernel, shape.group, shape.step, shape.width);
    relax_shared_atomics(kernel);
    expand_warp_operations(kernel, {});
  } else {
    if (shape.width == 1 || shape.step != shape.width || !strides_over_grid(kernel)) shape.turns = 1;
    if (shape.turns > 1) interchange_grid_stride(kernel, shape.step, shape.turns);
    spread_over_lanes(kernel, {shape.width, 1});
  }
  tidy(kernel);

  if (shape.width == 1) {
    expand_abandons(kernel);
    drop_lanes(kernel);
    expand_atomics(kernel, is_native_on_cpu);
    tidy(kernel);
    check_lowered(program.module, kernel);
    return {std::move(program.module), 1, std::move(kernel), std::nullopt};
  }

  const auto vectorise = [&](Function version, bool partial) {
    if (!has_groups && !partial) {
      copy_for_whole_vectors(version);
      tidy(version);
    }
    mask_divergence(version, {shape.step, 1}, partial);
    tidy(version);
    if (!shape.has_masked_atomics) {
      serialise_atomics(version, shape.width);
      expand_atomics(version, is_native_on_cpu);
    }
    find_vector_accesses(version, shape.width, shape.widest_gap);
    tidy(version);
    if (facts.small) narrow_indices(version);
    tidy(version);
    sink_into_branches(version);
    check_lowered(program.module, version);
    return version;
  };
  VectorProgram lowered;
  if (has_groups || shape.step == shape.width) lowered.full = vectorise(kernel, false);
  if (!has_groups) lowered.partial = vectorise(std::move(kernel), true);
  lowered.module = std::move(program.module);
  lowered.grid_step = has_groups ? 1 : shape.step * shape.turns;
  return lowered;
}

void unroll(Function& kernel, bool any_count) {
  unroll_counted_loops(kernel, any_count);
  tidy(kernel);
  promote_locals(kernel);
}

Function coarsen(const Program& program, LaunchFacts facts, Lanes lanes,
                 const std::vector<std::size_t>& aligned_parameters) {
  Function kernel = program.kernel;
  if (lanes.count > 1) {
    spread_over_lanes(kernel, lanes);
    tidy(kernel);
    // Only packed accesses repay it: a warp with one thread at an edge runs both copies.
    if (lanes.spacing == 1) copy_for_whole_vectors(kernel);
    tidy(kernel);
    mask_divergence(kernel, lanes, false);
    tidy(kernel);
    split_lanes(kernel, lanes.count);
  } else {
    expand_abandons(kernel);
  }
  assume_alignment(kernel, aligned_parameters, lanes);
  tidy(kernel);
  if (facts.small) narrow_indices(kernel);
  tidy(kernel);
  expand_constant_division(kernel);
  tidy(kernel);
  forward_loads(kernel);
  pack_accesses(kernel);
  check_lowered(program.module, kernel);
  return kernel;
}

}  // namespace isokern::passes
