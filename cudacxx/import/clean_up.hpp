#pragma once

#include <llvm/IR/Module.h>

#include "import/import.hpp"

namespace isokern::cudacxx {

// What clean_up leaves calls to, in place of instructions that LLVM must not see.
inline constexpr llvm::StringLiteral print_function = "isokern.print";  // a format and its arguments
inline constexpr llvm::StringLiteral division_prefix =
    "isokern.divide.";  // then the opcode's name and a width

// Inlines everything into the kernels, and turns what it can of their memory into values. Gives the kernels.
std::vector<llvm::Function*> clean_up(llvm::Module& module, const ImportOptions& options);

// What NVPTX's metadata says of the function, such as "kernel" or "maxntidx", or 0.
std::uint64_t annotation(const llvm::Function& function, llvm::StringRef kind);

// Runs passes, written as for LLVM's `opt`.
void run_passes(llvm::Module& module, llvm::StringRef pipeline);

// Computes in 64 bits what has 3, 5, 6 or 7 bytes.
void widen_odd_integers(llvm::Function& kernel);

}  // namespace isokern::cudacxx
