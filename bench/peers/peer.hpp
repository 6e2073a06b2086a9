// Other tools' versions of a workload. They see nothing of Isokern, and register themselves.
#pragma once

#include <cstdint>
#include <vector>

// For a formula that g++ and nvcc share. It is static, because each peer compiles it with other flags.
#ifdef __CUDACC__
#define PEER_FUNCTION static __device__ __forceinline__
#else
#define PEER_FUNCTION [[gnu::always_inline]] static inline
#endif

namespace bench {

// A group of peers. Isokern is measured against the fastest of a group.
enum class Rival : std::uint8_t {
  none,  // Isokern runs alone, for its hash
  nvcc,
  nvcc_fast_math,
  device_copy,
  driver_launch,
  pinned_copy,
  pageable_copy,
  opencl,      // on the same device, or on PoCL for one that is not OpenCL's
  vectorised,  // ISPC, and OpenMP with -ffast-math
  plain_libm,  // OpenMP without it
  library,     // the best library for the job on that device
  bandwidth,   // a loop on the host that only moves the same bytes
  own_kernel,  // Isokern, with a kernel written by hand
  torch,
};

// Job holds the workload's arguments, as plain numbers and what a Space allocated.
template <class Job>
struct Peer {
  const char* name;
  Rival rival;
  void (*launch)(const Job&);
};

template <class Job>
std::vector<Peer<Job>>& peers() {
  static std::vector<Peer<Job>> all;
  return all;
}

// const bool added = add_peer(...); at namespace scope.
template <class Job>
bool add_peer(const char* name, Rival rival, void (*launch)(const Job&)) {
  peers<Job>().push_back({name, rival, launch});
  return true;
}

}  // namespace bench
