#include <cublas_v2.h>
#include <cufft.h>

#include <map>

#include "peers/cuda.cuh"
#include "workloads/transforms/job.hpp"

namespace bench::transforms {
namespace {

void require_success(int status) {
  if (status != 0) throw std::runtime_error("a CUDA library gave status " + std::to_string(status));
}

// Its default mode uses no tensor cores for f32. It is column-major, so the factors trade places.
void multiply(const ProductJob<true>& job) {
  static cublasHandle_t handle = nullptr;
  if (handle == nullptr) require_success(cublasCreate(&handle));
  const float one = 1, zero = 0;
  const int n = job.side;
  require_success(
      cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, job.b, n, job.a, n, &zero, job.c, n));
}

void transform(const FftJob& job) {
  static std::map<std::pair<int, int>, cufftHandle> plans;
  const auto [plan, is_new] = plans.try_emplace({job.length, job.batch});
  if (is_new) require_success(cufftPlan1d(&plan->second, job.length, CUFFT_C2C, job.batch));
  require_success(cufftExecC2C(plan->second, reinterpret_cast<cufftComplex*>(const_cast<float*>(job.in)),
                               reinterpret_cast<cufftComplex*>(job.out), CUFFT_FORWARD));
}

const bool added =
    add_peer("cuBLAS", Rival::library, multiply) && add_peer("cuFFT", Rival::library, transform);

}  // namespace
}  // namespace bench::transforms
