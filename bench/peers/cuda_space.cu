#include "peers/cuda.cuh"
#include "peers/space.hpp"

namespace bench {
namespace {

class CudaSpace : public Space {
 public:
  void select(const std::string& name) override {
    check(cudaSetDevice(std::stoi(name.substr(name.find(':') + 1))));
  }

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
  }

  // These two wait, because a peer may run on a stream that is not ordered with the default one.
  void fill(void* memory, unsigned char byte, std::size_t bytes) override {
    check(cudaMemset(memory, byte, bytes));
    wait();
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    wait();
  }

  void wait() override {
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
  }
};

CudaSpace space;
const bool added = gpu_spaces().emplace("cuda", &space).second;

}  // namespace
}  // namespace bench
