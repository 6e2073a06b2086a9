// What the peers in OpenCL C share. A Job's pointers are cl_mem handles here.
#pragma once

#include <CL/cl.h>

#include <array>
#include <string>

#include "peers/peer.hpp"

namespace bench::opencl {

// What UNROLL and UNROLL_BY_8 mean before a loop in a peer's source. Drivers differ in which is faster.
enum class Loops : std::uint8_t { as_written, unrolled };

struct Range {
  std::array<int, 2> groups, group_size;  // x first
};

inline Range line(int items) { return {{items / 128, 1}, {128, 1}}; }

void check(cl_int status);
// The function "peer" of the source, built once for the selected device.
cl_kernel kernel_of(const std::string& source, Loops loops);
void enqueue(cl_kernel kernel, const Range& range);

inline std::string define(const std::string& name, int value) {
  return "#define " + name + " " + std::to_string(value) + "\n";
}

inline std::string define(const std::string& name, float value) {
  return "#define " + name + " " + std::to_string(value) + "f\n";
}

template <class... Arguments>
void launch(const std::string& source, Loops loops, const Range& range, Arguments... arguments) {
  cl_kernel kernel = kernel_of(source, loops);
  cl_uint place = 0;
  (check(clSetKernelArg(kernel, place++, sizeof(Arguments), static_cast<const void*>(&arguments))), ...);
  enqueue(kernel, range);
}

template <class Job, void (*Launch)(const Job&, Loops)>
bool add_peers() {
  return add_peer<Job>(PEER_LABEL, PEER_RIVAL, [](const Job& job) { Launch(job, Loops::as_written); }) &&
         add_peer<Job>(PEER_LABEL ", unrolled", PEER_RIVAL,
                       [](const Job& job) { Launch(job, Loops::unrolled); });
}

}  // namespace bench::opencl
