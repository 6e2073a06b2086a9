// ISPC fills the vector units, and OpenMP the cores.
#pragma once

#include <algorithm>

#include "peers/peer.hpp"
#include "peers/variant.h"

namespace bench {

// Static, because each variant has its own.
template <class Job>
static bool add_ispc_peer(void (*launch)(const Job&), const char* name = PEER_LABEL) {
  return __builtin_cpu_supports(PEER_FEATURE) && add_peer(name, PEER_RIVAL, launch);
}

// Calls run(first, count) over [0, items), giving each thread one stretch of memory.
void in_chunks(int items, const auto& run) {
  constexpr int chunk = 16384;
#pragma omp parallel for schedule(static)
  for (int first = 0; first < items; first += chunk) run(first, std::min(chunk, items - first));
}

}  // namespace bench
