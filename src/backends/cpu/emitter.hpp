#pragma once

#include "passes/pipeline.hpp"

namespace isokern::backends::cpu {

inline constexpr std::string_view entry_name = "run_row";

struct EmitOptions {
  unsigned lane_count = 1;
  // Stores that nothing reads go past the cache, which spares reading each line before it is written.
  // The caller must then finish_stores_past_cache.
  bool streams_stores = false;
  // A vector load also asks for what lies one grid's width on, where a grid-stride loop will read next.
  bool prefetches_next_round = false;
  bool has_avx512 = false;
};

struct Emitted {
  std::string source;  // LLVM IR whose entry has the signature of HostCode::run
  std::uint64_t scratch_bytes = 0;
  unsigned grid_step = 1;
  bool has_many_loops = false;
};

Emitted emit(const passes::VectorProgram& program, const EmitOptions& options);

}  // namespace isokern::backends::cpu
