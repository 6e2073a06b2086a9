#include "peers/ispc.hpp"
#include "peers/space.hpp"
#include "workloads/hash_table/job.hpp"

extern "C" void IN_VARIANT(insert_keys)(const std::uint32_t* keys, void* slots, std::uint32_t multiplier,
                                        int bits, int first, int count);

namespace bench::hash_table {
namespace {

void launch(const Job& job) {
  host_space().fill(job.slots, 0, sizeof(Slot) << job.bits);
  in_chunks(job.count, [&](int first, int count) {
    IN_VARIANT(insert_keys)(job.keys, job.slots, multiplier, job.bits, first, count);
  });
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::hash_table
