#include "peers/ispc.hpp"
#include "workloads/sparse_product/job.hpp"

using SparseRows = void(const int* starts, const int* columns, const float* values, const float* x, float* y,
                        int rows);
extern "C" SparseRows IN_VARIANT(sparse_across_rows), IN_VARIANT(sparse_along_rows);

namespace bench::sparse_product {
namespace {

template <SparseRows Multiply>
void launch(const Job& job) {
  in_chunks(job.rows, [&](int first, int count) {
    Multiply(job.starts + first, job.columns, job.values, job.x, job.y + first, count);
  });
}

const bool added = add_ispc_peer(launch<IN_VARIANT(sparse_across_rows)>, PEER_LABEL ", a row a lane") &&
                   add_ispc_peer(launch<IN_VARIANT(sparse_along_rows)>, PEER_LABEL ", a row a gang");

}  // namespace
}  // namespace bench::sparse_product
