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

// For `cpu` and `interp`: a kernel over `lane_count` adjacent items, with uniform control flow.
struct VectorProgram {
  Module module;
  Function full;     // for when all the lanes are in the grid
  Function partial;  // for the end of a row
};
VectorProgram lower_to_vectors(Program program, LaunchFacts facts, unsigned lane_count, bool has_fma);

// For a GPU: scalar code for `lanes.count` items. It stops short of expanding the math, so that a back end
// can cheaply try several shapes, and finish only the best.
Function coarsen(Function kernel, LaunchFacts facts, Lanes lanes,
                 const std::vector<std::size_t>& aligned_parameters);
void finish_for_gpu(Module& module, Function& coarsened);

}  // namespace isokern::passes
