#include <cblas.h>

#include <string>

#include "peers/peer.hpp"
#include "workloads/transforms/job.hpp"

namespace bench::transforms {
namespace {

void multiply(const ProductJob<false>& job) {
  const int n = job.side;
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, job.a, n, job.b, n, 0, job.c, n);
}

const std::string name = std::string("OpenBLAS for ") + openblas_get_corename();
const bool added = add_peer(name.c_str(), Rival::library, multiply);

}  // namespace
}  // namespace bench::transforms
