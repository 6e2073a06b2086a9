#include "backends/opencl/plan.hpp"

#include <algorithm>

#include "backends/opencl/cooperation.hpp"
#include "backends/opencl/refusals.hpp"
#include "platform/failure.hpp"
#include "platform/text.hpp"

namespace isokern::backends::opencl {
namespace {

using namespace ir;

constexpr std::uint64_t gpu_group_items = 256, cpu_group_items = 1024;
// A CPU driver keeps the local arrays of a whole group on one stack.
constexpr std::uint64_t cpu_stack_bytes = 512 << 10;
// Below this, leaving out the bounds test cannot repay another compilation.
constexpr std::uint64_t large_launch = 1 << 16;

std::uint32_t choose_group_items(const Function& kernel, const Target& target) {
  std::uint64_t local_bytes = 1;
  for_each_instruction(kernel.body, [&](const Instruction& local) {
    if (local.op == Op::local) local_bytes += local.immediates[0];
  });
  const std::uint64_t wanted =
      target.is_gpu ? gpu_group_items : std::min(cpu_group_items, cpu_stack_bytes / local_bytes);
  return static_cast<std::uint32_t>(std::bit_floor(std::clamp<std::uint64_t>(wanted, 1, target.group_items)));
}

}  // namespace

Planner::Planner(passes::Program program, const Target& target)
    : program_(std::move(program)),
      target_(target),
      finder_(program_.kernel),
      group_items_(choose_group_items(program_.kernel, target)) {}

// Each shape is a compilation, so there are few. A GPU's are tiles, so that neighbouring rows share a cache.
passes::GroupShape Planner::choose_shape(const ik_backend_launch& launch) const {
  const auto [width, height, depth] = launch.grid;
  std::uint32_t across = group_items_;
  if (height * depth > 1 && (height > 1 || width < group_items_))
    across = width <= 8 ? 4 : target_.is_gpu || width < 256 ? warp_size : 256;
  passes::GroupShape shape{{std::min({across, group_items_, target_.group_extents[0]}), 1, 1}};
  const std::size_t axis = height < 4 && depth > height ? 2 : 1;
  if (launch.grid[axis] > 1)
    shape.size[axis] = std::min(group_items_ / shape.size[0], target_.group_extents[axis]);
  return shape;
}

Specialisation Planner::specialise(const ik_backend_launch& launch) const {
  const passes::LaunchFacts facts = finder_.facts_of(launch);
  Specialisation chosen{facts.disjoint, facts.small, false, passes::group_of(launch)};
  if (launch.group[0] == 0) {
    chosen.shape = choose_shape(launch);
    chosen.ragged = launch.grid[0] * launch.grid[1] * launch.grid[2] < large_launch;
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t across = chosen.shape.size[axis];
    chosen.ragged = chosen.ragged || launch.grid[axis] % across != 0;
    if (across <= target_.group_extents[axis]) continue;
    throw Failure(IK_ERROR_ARGUMENT,
                  format("a group is $ items along $, and the device's limit is $", across,
                         std::string_view("xyz").substr(axis, 1), target_.group_extents[axis]));
  }
  return chosen;
}

ItemProgram Planner::lower(const Specialisation& specialisation) const {
  const passes::LaunchFacts facts{specialisation.disjoint, specialisation.small};
  passes::Program program = program_;
  passes::expand_abandons(program.kernel);
  refuse_what_is_lacking(program, target_);
  if (GroupNeeds(program.kernel).groups) passes::fix_group_shape(program.kernel, specialisation.shape);
  // Only PTX has approximations with known error bounds.
  if (target_.takes_ptx) passes::approximate(program.kernel);
  passes::specialise(program, facts, target_.has_fma);
  // PoCL pays for each round of a loop, and does not always heed `#pragma unroll`.
  if (target_.is_pocl_cpu) passes::unroll(program.kernel, false);
  const bool warps_are_uniform = lower_cooperation(program, target_, specialisation.shape);
  Function kernel = passes::coarsen(program, facts, {}, {});
  return {std::move(program.module), std::move(kernel), target_, specialisation, warps_are_uniform};
}

}  // namespace isokern::backends::opencl
