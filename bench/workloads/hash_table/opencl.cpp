#include "peers/opencl.hpp"
#include "workloads/hash_table/job.hpp"

namespace bench::hash_table {
namespace {

void launch(const Job& job) {
  static const std::string empty =
      "__kernel void peer(__global ulong* slots) { slots[get_global_id(0)] = 0; }";
  static const std::string insert = R"(
typedef struct { uint key, value; } Slot;

__kernel void peer(__global const uint* restrict keys, __global Slot* restrict slots, uint multiplier, int bits) {
  const uint i = get_global_id(0), key = keys[i];
  uint place = key * multiplier >> (32 - bits);
  while (atomic_cmpxchg(&slots[place].key, 0, key) != 0) place = (place + 1) & ((1u << bits) - 1);
  slots[place].value = i;
})";
  opencl::launch(empty, opencl::Loops::as_written, opencl::line(1 << job.bits), job.slots);
  opencl::launch(insert, opencl::Loops::as_written, opencl::line(job.count), job.keys, job.slots, multiplier,
                 job.bits);
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch);

}  // namespace
}  // namespace bench::hash_table
