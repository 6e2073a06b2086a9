// Clang's two passes over a file of CUDA C++.
#pragma once

#include "driver/job.hpp"

namespace isokern::cudacxx {

// The host's code, with the kernels embedded as a module.
void compile_cuda_object(Job& job, Source& source, const std::filesystem::path& object);

// The kernels alone, as the text of an .ikm file.
std::string compile_cuda_module(Job& job, Source& source);

// Only finds the source's dependencies.
void preprocess_cuda(Job& job, Source& source);

}  // namespace isokern::cudacxx
