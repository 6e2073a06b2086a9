#pragma once

#include "passes/launch_facts.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {

inline GroupShape group_of(const ik_backend_launch& launch) {
  return {{launch.group[0], launch.group[1], launch.group[2]}};
}

// For showing a kernel's code without a launch: 256 items, if it needs groups at all.
GroupShape usual_group(const Function& kernel);

// One kernel without calls or dead code, and the files and data that it refers to.
struct Program {
  Module module;  // has no functions
  Function kernel;
};

// What every device shares. The runtime reads from the result which arrays the kernel uses.
Program prepare(const Module& module, std::string_view kernel_name);

// The first step towards any target: applies what is known of aliasing, and expands the math.
void specialise(Program& program, LaunchFacts facts, bool has_fma);

// Up to here, a few plain accesses and a permutation beat a gather.
inline constexpr unsigned widest_cheap_gap = 3;

// How `cpu` and `interp` run items: `step` at a time, in vectors of `width` lanes.
struct VectorShape {
  unsigned step = 1;
  unsigned width = 1;
  GroupShape group;
  unsigned widest_gap = 0;  // as for find_vector_accesses
  bool has_masked_atomics =
      false;           // the target takes each atomic for all lanes, with a mask as its last operand
  unsigned turns = 1;  // the `count` for interchange_grid_stride
};
// The target would like `preferred` items in a vector, and its vectors have a multiple of `multiple` lanes.
VectorShape choose_vector_shape(const Program& program, GroupShape group, unsigned preferred,
                                unsigned multiple);

// Code with uniform control flow for the next `grid_step` places along x: adjacent items, or one whole group.
struct VectorProgram {
  Module module;
  unsigned grid_step = 1;
  std::optional<Function> full;     // for when all those are in the grid
  std::optional<Function> partial;  // for the end of a row, or for every step if there is no `full`
};
VectorProgram lower_to_vectors(Program program, LaunchFacts facts, VectorShape shape, bool has_fma);

// Unrolls loops, and then keeps in registers the local arrays that they indexed.
void unroll(Function& kernel, bool any_count);

// For a GPU: scalar code for `lanes.count` items, from a program that has been specialised. The items share
// each branch, so the rare paths of the math cost one test for them all.
Function coarsen(const Program& program, LaunchFacts facts, Lanes lanes,
                 const std::vector<std::size_t>& aligned_parameters);

}  // namespace isokern::passes
