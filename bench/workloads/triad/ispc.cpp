#include "peers/ispc.hpp"
#include "workloads/triad/job.hpp"

using Triad = void(float* a, const float* b, const float* c, float scale, int count);
extern "C" Triad IN_VARIANT(triad), IN_VARIANT(streaming_triad);

namespace bench::triad {
namespace {

template <Triad run>
void launch(const Job& job) {
  in_chunks(job.items, [&](int first, int count) {
    run(job.a + first, job.b + first, job.c + first, job.scale, count);
  });
}

const bool added = add_ispc_peer(launch<IN_VARIANT(triad)>) &&
                   add_ispc_peer(launch<IN_VARIANT(streaming_triad)>, PEER_LABEL ", streaming stores");

}  // namespace
}  // namespace bench::triad
