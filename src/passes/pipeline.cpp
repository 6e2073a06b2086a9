#include "passes/pipeline.hpp"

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
    if (local.op != Op::local || (bytes += local.immediates[0]) <= limits::local_bytes) return;
    throw InvalidIr(module, kernel, local.position,
                    format("has more than $ bytes of local arrays", limits::local_bytes));
  });
}

}  // namespace

Program prepare(const Module& module, std::string_view kernel_name) {
  Program program{{module.files, module.data, {}}, module.kernel(kernel_name)};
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

VectorProgram lower_to_vectors(Program program, LaunchFacts facts, unsigned lane_count, bool has_fma) {
  specialise(program, facts, has_fma);
  Function& kernel = program.kernel;
  spread_over_lanes(kernel, {lane_count, 1});
  tidy(kernel);

  const auto vectorise = [&](Function version, bool partial) {
    mask_divergence(version, {lane_count, 1}, partial);
    tidy(version);
    find_vector_accesses(version, lane_count);
    tidy(version);
    if (facts.small) narrow_indices(version);
    tidy(version);
    sink_into_branches(version);
    check_lowered(program.module, version);
    return version;
  };
  Function full = vectorise(kernel, false), partial = vectorise(std::move(kernel), true);
  return {std::move(program.module), std::move(full), std::move(partial)};
}

Function coarsen(const Program& program, LaunchFacts facts, Lanes lanes,
                 const std::vector<std::size_t>& aligned_parameters) {
  Function kernel = program.kernel;
  if (lanes.count > 1) {
    spread_over_lanes(kernel, lanes);
    mask_divergence(kernel, lanes, false);
    tidy(kernel);
    split_lanes(kernel, lanes.count);
  }
  assume_alignment(kernel, aligned_parameters, lanes);
  tidy(kernel);
  if (facts.small) narrow_indices(kernel);
  tidy(kernel);
  pack_accesses(kernel);
  check_lowered(program.module, kernel);
  return kernel;
}

}  // namespace isokern::passes
