#include "peers/cuda.cuh"
#include "peers/space.hpp"

namespace bench {
namespace {

class CudaSpace : public Space {
 public:
  bool select(const std::string& name, const std::string& /*description*/) override {
    check(cudaSetDevice(std::stoi(name.substr(name.find(':') + 1))));
    return true;
  }

  std::shared_ptr<void> allocate(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    return {memory, cudaFree};
  }

  std::shared_ptr<void> allocate_pinned(std::size_t bytes) override {
    void* memory = nullptr;
    check(cudaMallocHost(&memory, bytes));
    return {memory, cudaFreeHost};
  }

  // These three wait, because a peer may run on a stream that is not ordered with the default one.
  void fill(void* memory, unsigned char byte, std::size_t bytes) override {
    check(cudaMemset(memory, byte, bytes));
    wait();
  }

  void upload(void* memory, const void* host, std::size_t bytes) override {
    check(cudaMemcpy(memory, host, bytes, cudaMemcpyHostToDevice));
    wait();
  }

  void download(void* host, void* memory, std::size_t bytes) override {
    check(cudaMemcpy(host, memory, bytes, cudaMemcpyDeviceToHost));
    wait();
  }

  void wait() override {
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
  }
};

CudaSpace space;
const bool added = device_spaces().emplace("cuda", &space).second;

}  // namespace
}  // namespace bench
