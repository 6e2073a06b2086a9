// Decides how a launch is cut into groups, and runs the passes for that.
#pragma once

#include "backends/opencl/target.hpp"
#include "passes/pipeline.hpp"

namespace isokern::backends::opencl {

struct Specialisation {
  bool disjoint = true, small = true;  // as in passes::LaunchFacts
  bool ragged = true;                  // the last groups may reach past the grid
  passes::GroupShape shape{{256, 1, 1}};

  bool operator==(const Specialisation&) const = default;
};

struct ItemProgram {
  ir::Module module;
  ir::Function kernel;
  Target target;
  Specialisation specialisation;
  bool warps_are_uniform = false;  // every item of a group reaches each warp operation
};

class Planner {
 public:
  Planner(passes::Program program, const Target& target);

  Specialisation specialise(const ik_backend_launch& launch) const;
  // Throws, with the user's line, if the target cannot run the kernel.
  ItemProgram lower(const Specialisation& specialisation) const;

  const ir::Function& kernel() const { return program_.kernel; }

 private:
  passes::GroupShape choose_shape(const ik_backend_launch& launch) const;

  passes::Program program_;
  Target target_;
  passes::FactFinder finder_;
  std::uint32_t group_items_;  // for a kernel that leaves them to us
};

}  // namespace isokern::backends::opencl
