#pragma once

#include "passes/launch_facts.hpp"
#include "passes/passes.hpp"

namespace isokern::passes {

// One kernel without calls or dead code, and the files and data that it refers to.
struct Program {
  Module module;  // has no functions
  Function kernel;
};

// What every device shares. The runtime reads from the result which arrays the kernel uses.
Program prepare(const Module& module, std::string_view kernel_name);

// The first step towards any target: applies what is known of aliasing, and expands the math.
void specialise(Program& program, LaunchFacts facts, bool has_fma);

// For `cpu` and `interp`: a kernel over `lane_count` adjacent items, with uniform control flow.
struct VectorProgram {
  Module module;
  Function full;     // for when all the lanes are in the grid
  Function partial;  // for the end of a row
};
VectorProgram lower_to_vectors(Program program, LaunchFacts facts, unsigned lane_count, bool has_fma);

// For a GPU: scalar code for `lanes.count` items, from a program that has been specialised. The items share
// each branch, so the rare paths of the math cost one test for them all.
Function coarsen(const Program& program, LaunchFacts facts, Lanes lanes,
                 const std::vector<std::size_t>& aligned_parameters);

}  // namespace isokern::passes
