#include <gmock/gmock.h>

#include "isokern/cuda_kernel.hpp"
#include "runtime/process.hpp"

namespace {

namespace ik = isokern;
using testing::ElementsAre;

struct Line {
  float slope;
  double offset;
};

// Beside the program, so that a build folder can be moved.
ik::Module load() { return ik::Module::load(this_program().replace_filename("module_kernels.ikm")); }

TEST(CudaModule, TakesArraysNumbersAndStructs) {
  const ik::CudaKernel<void(double*, const float*, Line, unsigned, bool)> evaluate(load(), "evaluate");
  const ik::Array<float> x(std::vector<float>{1, 2, 3, 4});
  ik::Array<double> y(4);
  evaluate.launch(ik::groups(2, 2), y, x, Line{2, 0.5}, 3, true);
  EXPECT_THAT(y.to_vector(), ElementsAre(-2.5, -4.5, -6.5, 0));
}

TEST(CudaModule, HasGridsSharedMemoryAndVariables) {
  const ik::CudaKernel<void(int*)> reverse_rows(load(), "reverse_rows");
  EXPECT_THAT(reverse_rows.module().variable<unsigned>("bias").to_vector(), ElementsAre(5));
  ik::Array<int> values(std::vector<int>{10, 20, 30, 40, 50, 60});
  reverse_rows.launch(ik::groups({2, 1}, {1, 3}).with_shared_bytes(12), values);
  EXPECT_THAT(values.to_vector(), ElementsAre(35, 25, 15, 65, 55, 45));
}

TEST(CudaModule, AnotherSignatureIsRefused) {
  EXPECT_THAT([] { ik::CudaKernel<void(double*, const float*, Line, float, bool)>(load(), "evaluate"); },
              testing::ThrowsMessage<ik::Error>(testing::HasSubstr("parameter 4 differs")));
}

}  // namespace
