#include "peers/ispc.hpp"
#include "workloads/triad/job.hpp"

extern "C" void IN_VARIANT(triad)(float* a, const float* b, const float* c, float scale, int count);

namespace bench::triad {
namespace {

void launch(const Job& job) {
  in_chunks(job.items, [&](int first, int count) {
    IN_VARIANT(triad)(job.a + first, job.b + first, job.c + first, job.scale, count);
  });
}

const bool added = add_ispc_peer(launch);

}  // namespace
}  // namespace bench::triad
