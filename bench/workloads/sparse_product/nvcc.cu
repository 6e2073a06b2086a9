#include <cusparse.h>

#include <map>

#include "peers/cuda.cuh"
#include "workloads/sparse_product/job.hpp"

namespace bench::sparse_product {
namespace {

template <int lanes>
__global__ void kernel(const int* __restrict__ starts, const int* __restrict__ columns,
                       const float* __restrict__ values, const float* __restrict__ x, float* __restrict__ y) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x, row = thread / lanes, lane = thread % lanes;
  const int end = starts[row + 1];
  float sum = 0;
  for (int k = starts[row] + lane; k < end; k += lanes) sum += values[k] * x[columns[k]];
  for (int distance = lanes / 2; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
  if (lane == 0) y[row] = sum;
}

template <int lanes>
void launch(const Job& job) {
  kernel<lanes>
      <<<job.rows * lanes / block_size, block_size>>>(job.starts, job.columns, job.values, job.x, job.y);
}

void require_success(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cuSPARSE: ") + cusparseGetErrorString(status));
}

// Analysed once, as for a solver's many products. It lasts as long as the process.
class Plan {
 public:
  explicit Plan(const Job& job) {
    require_success(cusparseCreate(&handle_));
    require_success(cusparseCreateConstCsr(&matrix_, job.rows, job.rows, job.entries, job.starts, job.columns,
                                           job.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                           CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    require_success(cusparseCreateConstDnVec(&x_, job.rows, job.x, CUDA_R_32F));
    require_success(cusparseCreateDnVec(&y_, job.rows, job.y, CUDA_R_32F));
    std::size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    check(cudaMalloc(&scratch_, bytes));
    call(cusparseSpMV_preprocess, scratch_);
  }

  void multiply() const { call(cusparseSpMV, scratch_); }

 private:
  template <class Function, class Last>
  void call(Function function, Last last) const {
    const float one = 1, zero = 0;
    require_success(function(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix_, x_, &zero, y_,
                             CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, last));
  }

  cusparseHandle_t handle_;
  cusparseConstSpMatDescr_t matrix_;
  cusparseConstDnVecDescr_t x_;
  cusparseDnVecDescr_t y_;
  void* scratch_;
};

void multiply(const Job& job) {
  static std::map<const float*, Plan> plans;
  plans.try_emplace(job.y, job).first->second.multiply();
}

const bool added = add_peer(PEER_LABEL, PEER_RIVAL, launch<1>) &&
                   add_peer(PEER_LABEL ", 4 threads a row", Rival::library, launch<4>) &&
                   add_peer(PEER_LABEL ", 8 threads a row", Rival::library, launch<8>) &&
                   add_peer("cuSPARSE", Rival::library, multiply);

}  // namespace
}  // namespace bench::sparse_product
